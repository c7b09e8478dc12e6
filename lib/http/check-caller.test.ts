import { expect, it, onTestFinished, vi } from "vitest";
import { listen } from "../models/testing/loopback";
import { checkCaller, RECHECK_MS } from "./check-caller";

it("ends an open stream once its credentials have been revoked", async () => {
  let caller = { id: "one", role: "member" };
  const { origin, close } = await listen(async (request, response) => {
    await checkCaller(request, response, { authenticate: async () => caller, proxies: 0 });
    response.write("first");
    stream = response;
  });
  let stream = { destroyed: false };
  onTestFinished(close);
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const response = await fetch(`${origin}/api/v1/runs/one/events`);

  await vi.advanceTimersByTimeAsync(RECHECK_MS);
  expect(stream.destroyed).toBe(false);
  caller = undefined;
  await vi.advanceTimersByTimeAsync(RECHECK_MS);
  await expect(response.text()).rejects.toThrow("terminated");
});
