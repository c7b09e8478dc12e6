import { describe, expect, it } from "vitest";
import { readModelEnvironment } from "./model-environment";

const LOCAL = "http://localhost:8080/v1";

describe("the environment", () => {
  it("names the default model, whose id may hold slashes", () => {
    const { defaultModel } = readModelEnvironment({
      PLAYBOOK_MODEL: "openai-compatible/org/id",
      PLAYBOOK_MODEL_URL: LOCAL,
    });

    expect(defaultModel.spec).toEqual({ provider: "openai-compatible", model: "org/id", baseUrl: LOCAL });
  });

  it.each([
    [{ PLAYBOOK_MODEL: "gpt" }, "provider/model"],
    [{ PLAYBOOK_MODEL: "openai/" }, "provider/model"],
    [{ PLAYBOOK_MODEL: "openai-compatible/x" }, "PLAYBOOK_MODEL_URL"],
    [{ PLAYBOOK_MODEL: "openai/x", PLAYBOOK_MODEL_URL: "http://me:key@localhost/v1" }, "PLAYBOOK_MODEL_KEY"],
  ])("is refused as %o", (env, repair) => {
    expect(() => readModelEnvironment(env)).toThrow(repair);
  });

  it("gives a provider's key only to that provider", () => {
    const { keyFor, keyVariables } = readModelEnvironment({ OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: " " });

    expect(keyVariables).toEqual({ openai: "OPENAI_API_KEY" });
    expect(keyFor({ provider: "openai" })).toBe("o");
    expect(keyFor({ provider: "openai", baseUrl: LOCAL })).toBeUndefined();
    expect(keyFor({ provider: "google" })).toBeUndefined();
  });

  it("gives PLAYBOOK_MODEL_KEY only to the default model's origin", () => {
    const { keyFor } = readModelEnvironment({
      PLAYBOOK_MODEL: "openai/x",
      PLAYBOOK_MODEL_URL: LOCAL,
      PLAYBOOK_MODEL_KEY: "k",
    });

    expect(keyFor({ provider: "openai-compatible", baseUrl: LOCAL })).toBe("k");
    expect(keyFor({ provider: "openai-compatible", baseUrl: "http://localhost:8081/v1" })).toBeUndefined();
    expect(keyFor({ provider: "openai" })).toBeUndefined();
  });
});
