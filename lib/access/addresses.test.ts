import { expect, it } from "vitest";
import { pathInApp } from "./addresses";

it("keeps a path of the app, with its query", () => {
  expect(pathInApp("/chat/help?session=1")).toBe("/chat/help?session=1");
});

it.each([
  null,
  "",
  "https://other.test/",
  "//other.test",
  "/\\other.test",
  "/.//other.test",
  "/\t/other.test",
  "javascript:alert(1)",
])("goes home for %j", (next) => expect(pathInApp(next)).toBe("/"));
