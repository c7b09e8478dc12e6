import { setFlagsFromString } from "node:v8";

const GROWTH_PERCENT = 50;

/**
 * On a machine with memory to spare, V8 lets a busy heap grow to four times what is alive before it collects.
 * Call this after start-up: a changed flag makes Node compile its own modules without their cache.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
}
