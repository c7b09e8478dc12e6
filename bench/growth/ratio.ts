export const TIMES = 10;
/** Ids and counters get longer, and timings are noisy. */
export const ALLOWANCE = 1.1;

export const grown = (small: number, large: number, digits = 0) =>
  `${small.toFixed(digits)} → ${large.toFixed(digits)} (× ${(large / small).toFixed(1)})`;
