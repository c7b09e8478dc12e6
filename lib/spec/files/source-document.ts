import type { JsonPath } from "../diagnostic";

/** One JSON value or YAML document of a file, with the way back from a field to its text. */
export interface SourceDocument {
  value: unknown;
  /** From 1. For a field that is not in the text, the line of the nearest thing around it. */
  lineOf(path: JsonPath): number;
  /** A number or boolean as it was written, such as "1.10" or "007". */
  writtenAt(path: JsonPath): string | undefined;
}

/** Why a text cannot be read at all. */
export class Unreadable extends Error {
  override readonly name = "Unreadable";

  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Gives the line of an offset, from 1. The text is scanned once, and only if a line is asked for. */
export function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= [...text.matchAll(/\n/g)].map(({ index }) => index);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** As it will be stored: plain objects, and nothing that JSON cannot hold. */
export const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
