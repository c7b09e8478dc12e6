const LONGEST_PATH = 500;

/** The path without `./` and doubled slashes. */
export const tidyPath = (path: string) =>
  path
    .trim()
    .split("/")
    .filter((part) => part && part !== ".")
    .join("/");

/** Why this cannot name one of a run's files, which may later be written into a folder. */
export function faultOfPath(path: string): string | undefined {
  const tidy = tidyPath(path);
  if (!tidy || path.trim().endsWith("/")) return "a path must name a file";
  if (tidy.length > LONGEST_PATH) return `a path has at most ${LONGEST_PATH} characters`;
  if (/^(?:[/~]|[a-z]:)/i.test(path.trim()) || /^[a-z]:/i.test(tidy)) return "a path must be relative";
  if (/[\\\p{Cc}]/u.test(tidy)) return "a path holds no backslash and no control character";
  if (tidy.split("/").includes("..")) return 'a path holds no ".."';
  if (/[*?[\]{}]/.test(tidy)) return "a path names one file, so it holds no glob";
  return undefined;
}
