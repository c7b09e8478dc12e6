import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pathWithinApp } from "./addresses";

describe("pathWithinApp", () => {
  it("keeps a path with its query", () => {
    expect(pathWithinApp("/chat/triage?session=1")).toBe("/chat/triage?session=1");
  });

  it.each([
    "https://other.test",
    "//other.test",
    "/\\other.test",
    "/\t/other.test",
    "/.//other.test",
    "javascript:1",
    "//",
    undefined,
    ["/a"],
  ])("turns %j into Home", (wanted) => {
    expect(pathWithinApp(wanted)).toBe("/");
  });

  it("never leads to another origin", () => {
    const piece = fc.constantFrom("/", "\\", ".", "..", "\t", "@", ":", "%2f", "other.test", "?", "#");
    const staysHere = fc.property(fc.array(piece), (pieces) => {
      expect(new URL(pathWithinApp(`/${pieces.join("")}`), "http://here.test").origin).toBe(
        "http://here.test",
      );
    });
    fc.assert(staysHere, { seed: 1, numRuns: 500 });
  });
});
