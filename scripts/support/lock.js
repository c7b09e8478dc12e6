import { rmSync, statSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { addClaim, liveClaims } from "./claims.js";

const RENEW_MILLISECONDS = 1000;
/** A dead holder's process id may have gone to another program, so a claim must also be renewed to count. */
const EXPIRY_MILLISECONDS = 20_000;
const RETRY_MILLISECONDS = 200;

/** Does the work while nobody else holds the lock in `folder`. `onWait` is called once if somebody does. */
export async function withLock(folder, work, onWait) {
  const claim = await acquire(folder, onWait);
  const renew = () => utimes(claim, new Date(), new Date()).catch(() => {});
  const renewal = setInterval(renew, RENEW_MILLISECONDS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    rmSync(claim, { force: true });
  }
}

// Each contender claims first and looks second, so two can never both find themselves alone.
async function acquire(folder, onWait) {
  for (let attempt = 0; ; attempt++) {
    const claim = addClaim(folder);
    if (!liveClaims(folder).some((other) => other !== claim && isRenewed(other))) return claim;
    rmSync(claim);
    if (attempt === 0) onWait?.();
    await sleep(RETRY_MILLISECONDS * (0.5 + Math.random()));
  }
}

function isRenewed(claim) {
  const renewedAt = statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - renewedAt < EXPIRY_MILLISECONDS;
}
