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
