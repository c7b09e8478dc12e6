import { expect, it } from "vitest";
import { isOpenByAccident, originOfApp, readServerConfig } from "./server-config";

it("listens on loopback, port 3000, when the variables are missing or empty", () => {
  const defaults = { host: "127.0.0.1", port: 3000, needsSignIn: false, proxies: 0 };
  expect(readServerConfig({})).toEqual(defaults);
  expect(readServerConfig({ PORT: "", PLAYBOOK_HOST: " ", PLAYBOOK_AUTH: "" })).toEqual(defaults);
});

it("reads each setting", () => {
  const env = {
    PORT: "8080",
    PLAYBOOK_HOST: "[::1]",
    PLAYBOOK_AUTH: "required",
    PLAYBOOK_PROXIES: "2",
    PLAYBOOK_PUBLIC_URL: "https://Studio.test:443/",
  };
  expect(readServerConfig(env)).toEqual({
    host: "::1",
    port: 8080,
    publicOrigin: "https://studio.test",
    needsSignIn: true,
    proxies: 2,
  });
});

it.each(["0.0.0.0", "::", "studio.test"])("on %s forces sign-in, and refuses to do without", (host) => {
  expect(readServerConfig({ PLAYBOOK_HOST: host }).needsSignIn).toBe(true);
  expect(() => readServerConfig({ PLAYBOOK_HOST: host, PLAYBOOK_AUTH: "none" })).toThrow("loopback only");
});

it.each([
  [{ PLAYBOOK_HOST: "0.0.0.0" }, "http://localhost:3000"],
  [{ PLAYBOOK_HOST: "::1", PORT: "80" }, "http://[::1]"],
  [{ PLAYBOOK_PUBLIC_URL: "https://studio.test/app" }, "https://studio.test"],
])("with %j is reached at %s", (env, origin) => expect(originOfApp(readServerConfig(env))).toBe(origin));

it.each([
  ["PORT", "http"],
  ["PORT", "-1"],
  ["PORT", "65536"],
  ["PLAYBOOK_PROXIES", "one"],
  ["PLAYBOOK_AUTH", "true"],
  ["PLAYBOOK_PUBLIC_URL", "studio.test:8080"],
  ["PLAYBOOK_PUBLIC_URL", "https://"],
])("refuses %s=%s, naming both", (name, value) => {
  expect(() => readServerConfig({ [name]: value })).toThrow(`${name} is "${value}"`);
});

it.each([
  [{ PLAYBOOK_PUBLIC_URL: "https://studio.test" }, true],
  [{ PLAYBOOK_PUBLIC_URL: "https://studio.test", PLAYBOOK_AUTH: "none" }, false],
  [{ PLAYBOOK_PUBLIC_URL: "https://studio.test", PLAYBOOK_HOST: "0.0.0.0" }, false],
  [{ PLAYBOOK_PUBLIC_URL: "http://[::1]:8080" }, false],
  [{}, false],
])("with %j is open by accident: %s", (env, isOpen) => expect(isOpenByAccident(env)).toBe(isOpen));
