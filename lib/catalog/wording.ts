export const countOf = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A heading as it is written inside a sentence: "MCP Servers" gives "MCP servers". */
export const inSentence = (heading: string) =>
  heading.replace(/\b[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase());
