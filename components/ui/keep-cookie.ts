const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** Remembers a choice that the server needs in order to draw a page. */
export function keepCookie(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}
