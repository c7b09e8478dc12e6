import type { Stored } from "../spec/resource";
import { titleOf } from "../spec/resource";
import type { Expectations, Test } from "../spec/test";

/** A test without its recording, which can be large. */
export interface TestSummary {
  name: string;
  title: string;
  playbook: string;
  etag: string;
  /** ISO 8601. */
  updatedAt: string;
  /** Some of its replies come from a rehearsal, and not from a model. */
  isRehearsed: boolean;
  turns: { input: string; expect: Expectations; recordedCalls: number }[];
}

export function summariseTest({ resource, etag, updatedAt }: Stored<Test>): TestSummary {
  const { playbook, turns } = resource.spec;
  const origins = new Set(turns.flatMap(({ calls = [] }) => calls.map(({ origin }) => origin)));
  return {
    name: resource.metadata.name,
    title: titleOf(resource),
    playbook,
    etag,
    updatedAt,
    isRehearsed: origins.has("person") || origins.has("placeholder"),
    turns: turns.map(({ input, attachments, expect = {}, calls = [] }) => ({
      input: input.trim() ? input : (attachments?.[0]?.name ?? ""),
      expect,
      recordedCalls: calls.length,
    })),
  };
}
