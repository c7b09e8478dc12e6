import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "./support/paths.js";

const MANUAL = readdirSync(path.join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const CODE_BLOCK = /^ *```[\s\S]*?^ *``` *$/gm;
const HEADING = /^#+ (.+)$/gm;
const RELATIVE_LINK = /\]\((?!https?:)([^)\s]+)\)/g;
/** One with a placeholder, such as `*` or VERSION, names no single file and does not match. */
const SOURCE_PATH = /`((?:app|bench|components|e2e|lib|scripts)\/[a-z\d./-]*)`/g;

const exists = (file) => existsSync(path.join(ROOT, file));

function findIn(page, pattern) {
  const prose = readFileSync(path.join(ROOT, page), "utf8").replace(CODE_BLOCK, "");
  return [...prose.matchAll(pattern)].map(([, found]) => found);
}

/** As GitHub makes it. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

function resolves(page, link) {
  const [file, anchor] = link.split("#");
  const target = file ? path.join(path.dirname(page), file) : page;
  return exists(target) && (!anchor || findIn(target, HEADING).map(anchorOf).includes(anchor));
}

describe.each(["README.md", ...MANUAL])("%s", (page) => {
  it("links only to files and headings that exist", () => {
    expect(findIn(page, RELATIVE_LINK).filter((link) => !resolves(page, link))).toEqual([]);
  });

  it("names only source files that exist", () => {
    expect(findIn(page, SOURCE_PATH).filter((file) => !exists(file))).toEqual([]);
  });
});

it("links to every page of the manual from the README", () => {
  expect(findIn("README.md", RELATIVE_LINK)).toEqual(expect.arrayContaining(MANUAL));
});
