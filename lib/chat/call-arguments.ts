export interface Argument {
  name: string;
  value: string;
  /** Otherwise the value is written as JSON. */
  isText: boolean;
}

/** Characters that take no room or reorder their neighbours, and so could disguise what is approved. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}]/gu;

const revealed = (text: string) =>
  text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** A call's arguments one by one, as its tool gets them. Undefined unless they are a JSON object. */
export function listArguments(json: string): Argument[] | undefined {
  try {
    const input: unknown = JSON.parse(json.trim() || "{}");
    if (typeof input !== "object" || input === null || Array.isArray(input)) return undefined;
    return Object.entries(input).map(([name, value]) => {
      const isText = typeof value === "string" && value.trim() !== "";
      return {
        name: revealed(name),
        value: revealed(isText ? value : JSON.stringify(value, null, 2)),
        isText,
      };
    });
  } catch {
    return undefined;
  }
}
