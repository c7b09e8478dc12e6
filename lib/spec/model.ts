import * as z from "zod";
import { addressSchema } from "./address";
import { envelope } from "./envelope";
import { LIMITS } from "./limits";

export const PROVIDERS = ["openai", "anthropic", "google", "openai-compatible", "a2a"] as const;
export type Provider = (typeof PROVIDERS)[number];

/** Where each hosted provider answers when a Model gives no `baseUrl`. */
export const HOSTED_BASE_URLS: Partial<Record<Provider, string>> = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};

export const modelArgumentsSchema = z.looseObject({
  temperature: z.number().min(0).optional(),
  max_tokens: z.int().min(1).optional(),
  top_p: z.number().min(0).max(1).optional(),
});

export const modelSpecSchema = z
  .looseObject({
    provider: z.enum(PROVIDERS),
    model: z.string().optional(),
    baseUrl: addressSchema.optional(),
    secret: z.string().optional(),
    arguments: modelArgumentsSchema.optional(),
    contextWindow: z.int().min(1).optional(),
    price: z
      .looseObject({ input: z.number().min(0).optional(), output: z.number().min(0).optional() })
      .optional(),
    stallSeconds: z.number().positive().max(LIMITS.seconds).optional(),
  })
  .refine((spec) => spec.provider === "a2a" || spec.model?.trim(), {
    path: ["model"],
    error: "give the id by which the provider knows this model",
  })
  .refine((spec) => spec.baseUrl || HOSTED_BASE_URLS[spec.provider], {
    path: ["baseUrl"],
    error: "this provider needs the server's address, such as http://localhost:11434/v1",
  });

export const modelSchema = envelope("Model", modelSpecSchema);

export type Model = z.infer<typeof modelSchema>;
export type ModelSpec = Model["spec"];
export type ModelArguments = z.infer<typeof modelArgumentsSchema>;

export const baseUrlOf = (spec: Pick<ModelSpec, "provider" | "baseUrl">) =>
  spec.baseUrl ?? HOSTED_BASE_URLS[spec.provider] ?? "";
