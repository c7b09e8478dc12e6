/** A million bytes, as the targets count. */
export const MB = 1e6;

export const megabytes = (bytes: number, digits = 0) => (bytes / MB).toFixed(digits);

export const verdict = (holds: boolean) => (holds ? "met" : "MISSED");

type Row = (string | number)[];

export const printRow = (cells: Row) => console.log(`| ${cells.join(" | ")} |`);

export function printTable(head: Row, rows: Row[]): void {
  console.log();
  printRow(head);
  console.log(`|${"---|".repeat(head.length)}`);
  for (const row of rows) printRow(row);
}
