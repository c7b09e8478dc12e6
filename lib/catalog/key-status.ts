import { originOf } from "../spec/address";
import { baseUrlOf, HOSTED_BASE_URLS, type ModelSpec, type Provider } from "../spec/model";
import type { SecretSummary } from "../studio/studio";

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
