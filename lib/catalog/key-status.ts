import { originOf } from "../spec/address";
import { type Diagnostic, diagnostic } from "../spec/diagnostic";
import { baseUrlOf, HOSTED_BASE_URLS, type ModelSpec, type Provider } from "../spec/model";
import type { SecretSummary } from "../studio/studio";
import { presetOf } from "./presets";

/** Where keys are to be had. It holds no key. */
export interface KeySources {
  secrets: SecretSummary[];
  environmentKeys: Partial<Record<Provider, string>>;
}

export type KeyStatus =
  | { state: "none" }
  | { state: "environment"; variable: string }
  | { state: "stored"; origin: string }
  | { state: "other-origin"; origin: string }
  | { state: "missing" };

/** Which key a Model would send while none is typed. */
export function keyStatusOf(spec: ModelSpec, { secrets, environmentKeys }: KeySources): KeyStatus {
  const origin = originOf(baseUrlOf(spec));
  if (spec.secret) {
    const secret = secrets.find(({ name }) => name === spec.secret);
    if (!secret) return { state: "missing" };
    return { state: secret.origin === origin ? "stored" : "other-origin", origin: secret.origin };
  }
  const variable = environmentKeys[spec.provider];
  const isAtProvider = origin === originOf(HOSTED_BASE_URLS[spec.provider] ?? "");
  return variable && isAtProvider ? { state: "environment", variable } : { state: "none" };
}

/** A hosted provider at its own address refuses every call that has no key. A proxy may not. */
export function checkKeyIsKnown(spec: ModelSpec, sources: KeySources): Diagnostic[] {
  const preset = presetOf(spec);
  const needsKey = preset?.needsKey && spec.baseUrl === preset.baseUrl;
  if (!needsKey || keyStatusOf(spec, sources).state !== "none") return [];
  return [diagnostic("schema", `${preset.label} needs an API key. Paste yours here.`, ["spec", "secret"])];
}
