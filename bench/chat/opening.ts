import type { BrowserContext, Page } from "@playwright/test";
import { printFigures } from "../figures";
import { summary } from "../statistics";

const ROUNDS = 5;

/** The flow is the last thing to come, and needs the page to be interactive. */
export async function openChat(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await page.waitForSelector(".react-flow__node button");
}

export async function showAll(page: Page, messages: number): Promise<void> {
  await page.locator("button", { hasText: /^Show all \d/ }).click();
  await page.waitForFunction((count) => document.querySelectorAll("article").length === count, messages, {
    timeout: 120_000,
  });
}

export async function benchOpening(
  context: BrowserContext,
  address: string,
  messages: number,
): Promise<void> {
  const times = { open: [] as number[], all: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const page = await context.newPage();
    const start = performance.now();
    await openChat(page, address);
    const opened = performance.now();
    await showAll(page, messages);
    times.open.push(opened - start);
    times.all.push(performance.now() - opened);
    await page.close();
  }
  printFigures(`A chat of ${messages} messages: median (middle half) of ${ROUNDS}`, {
    "Opening, ms": summary(times.open, 0),
    "Show all, ms": summary(times.all, 0),
  });
}
