import type { BrowserContext } from "@playwright/test";

/** Gives a list that collects the uncaught errors and policy violations of all the context's pages. */
export async function watchPageFaults(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  context.on("weberror", (event) => faults.push(event.error().stack || String(event.error())));
  await context.addInitScript(() => {
    document.addEventListener("securitypolicyviolation", (event) => {
      const { effectiveDirective, blockedURI, sourceFile } = event;
      reportError(new Error(`The policy's ${effectiveDirective} blocked ${blockedURI} in ${sourceFile}`));
    });
  });
  return faults;
}
