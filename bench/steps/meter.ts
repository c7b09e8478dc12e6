// Preloaded into each contestant's process.

import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { offer } from "./child";

const SAMPLING_MICROSECONDS = 250;
const inspector = new Session();

const meter = {
  /** Of all its threads, since it started. */
  cpuMs(): number {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  /** In bytes. It collects nothing, so it shows what has piled up by itself. */
  memory() {
    const { rss, heapUsed } = process.memoryUsage();
    return { resident: rss, heap: heapUsed, peak: process.resourceUsage().maxRSS * 1024 };
  },
  /** The bytes of heap and buffers that outlast a full collection. */
  async liveBytes(): Promise<number> {
    const session = new Session();
    session.connect();
    // The second takes what the first one's finalizers let go of.
    for (let pass = 0; pass < 2; pass++) await session.post("HeapProfiler.collectGarbage");
    session.disconnect();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
  async startProfile(): Promise<void> {
    inspector.connect();
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.setSamplingInterval", { interval: SAMPLING_MICROSECONDS });
    await inspector.post("Profiler.start");
  },
  async saveProfile(file: string): Promise<void> {
    writeFileSync(file, JSON.stringify((await inspector.post("Profiler.stop")).profile));
  },
};

export type Meter = typeof meter;
offer(meter);
