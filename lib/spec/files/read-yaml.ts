import {
  Composer,
  type CST,
  type Document,
  isNode,
  isScalar,
  Lexer,
  Parser,
  visit,
  type YAMLError,
} from "yaml";
import type { JsonPath } from "../diagnostic";
import { LIMITS, TOO_DEEP } from "../limits";
import { asJson, lineFinder, type SourceDocument, type TokenBudget, Unreadable } from "./source-document";

/** Enough for one anchor to serve every node of the largest flow. */
const MOST_ALIAS_EXPANSIONS = 2 * LIMITS.flowNodes;

const TOO_MANY_ALIASES =
  "The YAML aliases here expand past the limit. Write the values out, or use fewer aliases.";

const REPAIRS: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "YAML cannot be indented with tabs. Use spaces.",
  BLOCK_AS_IMPLICIT_KEY:
    'A value cannot hold ": " unless it is quoted. Quote it, or check the indentation here.',
};

export function readYamlDocuments(original: string, budget: TokenBudget): SourceDocument[] {
  const text = withPlainIndents(original);
  const lineAt = lineFinder(text);
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: "silent" });
  const documents = [...composer.compose(boundedTokens(text, lineAt, budget))];

  return documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) throw new Unreadable(REPAIRS[error.code] ?? `${error.message}.`, lineAt(error.pos[0]));
    refuseRepeatedKeys(document, lineAt);
    const lineOf = (path: JsonPath): number => {
      const node = path.length ? document.getIn(path, true) : document.contents;
      if (isNode(node) && node.range) return lineAt(node.range[0]);
      return path.length ? lineOf(path.slice(0, -1)) : lineAt(document.range[0]);
    };
    const value = toValue(document, lineOf([]));
    const writtenAt = (path: JsonPath) => {
      const node = document.getIn(path, true);
      return isScalar(node) ? node.source : undefined;
    };
    return value === null ? [] : [{ value, lineOf, writtenAt }];
  });
}

/** A file copied from a web page is indented with spaces that do not break, and then with no others. */
function withPlainIndents(text: string): string {
  const isCopied = /^ ?\u00a0/m.test(text);
  return isCopied ? text.replace(/^[ \u00a0]+/gm, (indent) => " ".repeat(indent.length)) : text;
}

/** Stops at the nesting limit, before the composer recurses into it. */
function* boundedTokens(
  text: string,
  lineAt: (offset: number) => number,
  budget: TokenBudget,
): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    budget.spend();
    yield* parser.next(lexeme);
    // The stack also holds the document and the scalar that is being read.
    if (parser.stack.length > LIMITS.nesting + 2) throw new Unreadable(TOO_DEEP, lineAt(parser.offset));
  }
  yield* parser.end();
}

function refuseRepeatedKeys(document: Document, lineAt: (offset: number) => number) {
  visit(document, {
    Map(_, map) {
      const seen = new Set<string>();
      for (const { key } of map.items) {
        if (!isScalar(key) || typeof key.value === "symbol") continue;
        const name = String(key.value);
        if (seen.has(name))
          throw new Unreadable(`"${name}" is given twice. Keep one.`, lineAt(key.range?.[0] ?? 0));
        seen.add(name);
      }
    },
  });
}

function toValue(document: Document, line: number): unknown {
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MOST_ALIAS_EXPANSIONS });
  } catch (error) {
    const { message } = error as Error;
    throw new Unreadable(message.startsWith("Excessive alias") ? TOO_MANY_ALIASES : `${message}.`, line);
  }
  checkExpansion(value, line);
  return asJson(value);
}

/** A few aliases of a long text, or one that holds itself, would otherwise fill the memory. */
function checkExpansion(root: unknown, line: number) {
  let size = 0;
  function measure(value: unknown, depth: number) {
    size += typeof value === "string" ? value.length + 2 : 2;
    if (size > LIMITS.requestBytes) throw new Unreadable(TOO_MANY_ALIASES, line);
    if (typeof value !== "object" || value === null) return;
    if (depth > LIMITS.nesting) throw new Unreadable(TOO_DEEP, line);
    if (!Array.isArray(value)) size += Object.keys(value).join("").length;
    for (const child of Object.values(value)) measure(child, depth + 1);
  }
  measure(root, 0);
}
