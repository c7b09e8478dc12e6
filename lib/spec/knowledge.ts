import * as z from "zod";
import { envelope } from "./envelope";

const filesSchema = z.record(z.string(), z.string());

export const promptSchema = envelope("Prompt", z.looseObject({ prompt: z.string() }));

export const skillSchema = envelope(
  "Skill",
  z.looseObject({
    manifest: z.string(),
    refs: filesSchema.optional(),
    assets: filesSchema.optional(),
    scripts: filesSchema.optional(),
  }),
);

export const specTemplateSchema = envelope(
  "SpecTemplate",
  z
    .looseObject({
      template: z.string().optional(),
      content: z.string().optional(),
      command: z.string().optional(),
    })
    .refine((spec) => (spec.template ?? spec.content) !== undefined, {
      path: ["template"],
      error: "give the template's Markdown",
    }),
);

export type Prompt = z.infer<typeof promptSchema>;
export type Skill = z.infer<typeof skillSchema>;
export type SpecTemplate = z.infer<typeof specTemplateSchema>;

export const templateOf = ({ spec }: SpecTemplate) => spec.template ?? spec.content ?? "";
