import { diagnose } from "../diagnose";
import { blocksSaving, type Diagnostic, diagnostic, type JsonPath } from "../diagnostic";
import { isRecord, isSameJson } from "../json";
import { idOf, keyOf, type Resource } from "../resource";
import { fieldNamed, normalise } from "./normalise";
import { readDocuments } from "./read-documents";
import { type SourceDocument, Unreadable } from "./source-document";

const MOST_RESOURCES = 20_000;
const MOST_ERRORS = 100;

export interface ReadResource {
  resource: Resource;
  /** Adds the resource and its line in the file to a diagnostic of it. */
  locate(problem: Diagnostic): Diagnostic;
}

/** With any error, nothing of the file may be used. */
export interface FileContents {
  resources: ReadResource[];
  errors: Diagnostic[];
}

/** A would-be resource, and the way from a path in it to the same place in its document. */
interface Candidate {
  value: unknown;
  document: SourceDocument;
  toSource(path: JsonPath): JsonPath;
}

/**
 * The resources in a JSON or YAML file: one, a list, or several documents. A playbook's bare spec needs
 * a `name`. This is the one place that reads such files, for the API and the app alike.
 */
export function readResources(content: Uint8Array | string, name?: string): FileContents {
  try {
    const candidates = readDocuments(content).flatMap((document) => candidatesIn(document, name));
    if (!candidates.length) throw new Unreadable("The file holds no resource.");
    if (candidates.length > MOST_RESOURCES) {
      throw new Unreadable(
        `The file is past the limit of ${MOST_RESOURCES.toLocaleString("en")} resources. Split it.`,
      );
    }
    return checked(candidates);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { resources: [], errors: [atLine(diagnostic("schema", error.message, []), error.line)] };
  }
}

function atLine(problem: Diagnostic, line: number | undefined): Diagnostic {
  return line ? { ...problem, message: `Line ${line}: ${problem.message}`, line } : problem;
}

function candidatesIn(document: SourceDocument, name?: string): Candidate[] {
  const { value } = document;
  const listed = (items: unknown[], ...prefix: JsonPath) =>
    items.map((item, index) => ({
      value: item,
      document,
      toSource: (path: JsonPath) => [...prefix, index, ...path],
    }));
  if (Array.isArray(value)) return listed(value);
  if (!isRecord(value))
    throw new Unreadable("This is plain text, not a resource in JSON or YAML.", document.lineOf([]));
  if (Array.isArray(value.items) && !fieldNamed(value, "spec")) return listed(value.items, "items");
  if (fieldNamed(value, "kind")) return [{ value, document, toSource: (path) => path }];

  const line = document.lineOf([]);
  const depth = ["spec", "flow", "nodes"].findIndex((field) => fieldNamed(value, field));
  if (depth < 0) {
    const planned = fieldNamed(value, "prompt") || fieldNamed(value, "planner");
    const expected =
      'This is neither a resource, which has "kind", nor a playbook\'s spec, which has "flow".';
    throw new Unreadable(
      planned ? "This is a planned playbook, which this release cannot run." : expected,
      line,
    );
  }
  if (depth === 0)
    throw new Unreadable('This resource has no "kind". Add one, such as "kind": "Playbook".', line);
  if (!name)
    throw new Unreadable(
      "This is a playbook's bare spec, which has no name. Give it one to import it.",
      line,
    );
  const spec = depth === 1 ? value : { flow: value };
  return [
    {
      value: { kind: "Playbook", metadata: { name }, spec },
      document,
      toSource: (path) => path.slice(depth),
    },
  ];
}

function checked(candidates: Candidate[]): FileContents {
  const found = new Map<string, ReadResource>();
  const errors: Diagnostic[] = [];
  for (const { value, document, toSource } of candidates) {
    if (errors.length >= MOST_ERRORS) break;
    const candidate = isRecord(value)
      ? normalise(value, (path) => document.writtenAt(toSource(path)))
      : value;
    const place = (problem: Diagnostic) => atLine(problem, document.lineOf(toSource(problem.path)));
    const faults = diagnose(candidate).filter(blocksSaving);
    if (faults.length) {
      errors.push(...faults.slice(0, MOST_ERRORS).map(place));
      continue;
    }
    const resource = candidate as Resource;
    const key = keyOf(idOf(resource));
    const earlier = found.get(key);
    if (!earlier) found.set(key, { resource, locate: (problem) => ({ ...place(problem), resource: key }) });
    else if (!isSameJson(earlier.resource, resource)) {
      const message = `The file has two different ${resource.kind}s named "${resource.metadata.name}". Keep one.`;
      errors.push(place(diagnostic("schema", message, ["metadata", "name"])));
    }
  }
  return { resources: [...found.values()], errors };
}
