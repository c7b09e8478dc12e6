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

/** A row for each record. The columns are the fields of the first. */
export function printRecords(title: string, records: Record<string, Record<string, string | number>>): void {
  const columns = Object.keys(Object.values(records)[0] ?? {});
  const rows = Object.entries(records).map(([name, record]) => [
    name,
    ...columns.map((column) => record[column] ?? ""),
  ]);
  printTable([title, ...columns], rows);
}

export const printFigures = (title: string, figures: Record<string, string | number>) =>
  printTable([title, "Result"], Object.entries(figures));
