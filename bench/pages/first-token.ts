import { setTimeout as pause } from "node:timers/promises";
import type { BrowserContext, Page } from "@playwright/test";
import { button, messageBox } from "../../e2e/support/chat";
import { gate, type ScriptedModel } from "../../lib/models/testing/scripted-model";
import { printRecords, verdict } from "../figures";
import { median, summary } from "../statistics";

const TARGET_MS = 30;
const WARM_UPS = 3;
const ROUNDS = 15;
/** A quick hosted model, and one that leaves no time to do anything while it thinks. */
const MODEL_WAITS_MS = [200, 0];
/** A person's pause before Enter, in which the page finishes what typing and the last reply began. */
const SETTLE_MS = 200;

const now = () => performance.timeOrigin + performance.now();

interface Sample {
  total: number;
  /** From the key until the model has the request. It compares two processes' clocks. */
  toModel: number;
  toNextFrame: number;
}

/** Resolves, in the page, with the times of the next Enter and of the token's arrival. */
function watch(token: string) {
  let key = Number.NaN;
  addEventListener("keydown", (event) => (key = event.timeStamp), { capture: true, once: true });
  const seen = new Promise<{ key: number; shown: number; frame: number; origin: number }>(
    (resolve, reject) => {
      setTimeout(() => reject(new Error("The token did not come.")), 30_000);
      const observer = new MutationObserver(() => {
        const shown = performance.now();
        if (!document.querySelector("article[aria-busy=true]")?.textContent?.includes(token)) return;
        observer.disconnect();
        requestAnimationFrame(() =>
          resolve({ key, shown, frame: performance.now(), origin: performance.timeOrigin }),
        );
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    },
  );
  return { seen };
}

async function sendOnce(page: Page, model: ScriptedModel, waitMs: number): Promise<Sample> {
  const token = "Certainly";
  const rest = gate();
  let [asked, answered] = [Number.NaN, Number.NaN];
  model.script("analyst", async () => {
    asked = now();
    if (waitMs) await pause(waitMs);
    answered = now();
    return { text: [token, rest, ", here is **what I found**."] };
  });

  await messageBox(page).fill("What did you find?");
  const watching = await page.evaluateHandle(watch, token);
  const seen = watching.evaluate(({ seen }) => seen);
  await pause(SETTLE_MS);
  await page.keyboard.press("Enter");
  const { key, shown, frame, origin } = await seen;
  rest.release();
  await button(page, "Send").waitFor();
  return {
    total: shown - key - (answered - asked),
    toModel: asked - origin - key,
    toNextFrame: frame - shown,
  };
}

function rowOf(samples: Sample[]) {
  const totals = samples.map(({ total }) => total);
  return {
    "Key to token": summary(totals),
    Target: `${TARGET_MS}: ${verdict(median(totals) <= TARGET_MS)}`,
    "Key to model": summary(samples.map(({ toModel }) => toModel)),
    "Model to token": summary(samples.map(({ total, toModel }) => total - toModel)),
    "Then to a frame": summary(samples.map(({ toNextFrame }) => toNextFrame)),
  };
}

export async function benchFirstToken(context: BrowserContext, model: ScriptedModel) {
  const page = await context.newPage();
  const samples = new Map<string, Sample[]>();
  let first: Sample | undefined;
  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    for (const waitMs of MODEL_WAITS_MS) {
      await page.goto("/chat/demo");
      await page.waitForSelector(".react-flow__node");
      for (const turn of ["New chat", "Follow-up"]) {
        const sample = await sendOnce(page, model, waitMs);
        const name = `${turn}, model takes ${waitMs}`;
        first ??= sample;
        if (round >= 0) samples.set(name, [...(samples.get(name) ?? []), sample]);
      }
    }
  }
  await context.close();
  console.log(
    `\nFrom Enter to the first token, less the model's time, in ms. Median (middle half) of ${ROUNDS}`,
  );
  printRecords("Message", Object.fromEntries([...samples].map(([name, taken]) => [name, rowOf(taken)])));
  console.log(`\nThe server's very first message took ${first?.total.toFixed(0)}`);
}
