import { expect, it } from "vitest";
import { readServerConfig } from "./server-config";

it("listens on loopback, port 3000, when the variables are missing or empty", () => {
  const defaults = { host: "127.0.0.1", port: 3000 };
  expect(readServerConfig({})).toEqual(defaults);
  expect(readServerConfig({ PORT: "", PLAYBOOK_HOST: " ", PLAYBOOK_AUTH: "" })).toEqual(defaults);
});

it("reads each setting", () => {
  const env = {
    PORT: "8080",
    PLAYBOOK_HOST: "[::1]",
    PLAYBOOK_AUTH: "none",
    PLAYBOOK_PUBLIC_URL: "https://Studio.test:443/",
  };
  expect(readServerConfig(env)).toEqual({ host: "::1", port: 8080, publicOrigin: "https://studio.test" });
});

it.each([
  ["PORT", "http"],
  ["PORT", "-1"],
  ["PORT", "65536"],
  ["PLAYBOOK_HOST", "0.0.0.0"],
  ["PLAYBOOK_HOST", "::"],
  ["PLAYBOOK_HOST", "studio.test"],
  ["PLAYBOOK_AUTH", "required"],
  ["PLAYBOOK_AUTH", "true"],
  ["PLAYBOOK_PUBLIC_URL", "studio.test:8080"],
  ["PLAYBOOK_PUBLIC_URL", "https://"],
])("refuses %s=%s, naming both", (name, value) => {
  expect(() => readServerConfig({ [name]: value })).toThrow(`${name} is "${value}"`);
});
