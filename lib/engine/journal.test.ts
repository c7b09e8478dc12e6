import { expect, it } from "vitest";
import { Journal } from "./journal";

it.each([
  ["call_1", "call_1", "call_1-2"],
  ["", "call", "call-2"],
])("names a second approval of the call %j apart from the first", (callId, first, second) => {
  const journal = new Journal([], { append() {}, flush: async () => {} });
  expect(journal.freeApprovalId(callId)).toBe(first);
  journal.append({ type: "approval.requested", path: "a#0/0/0", approvalId: first });
  expect(journal.freeApprovalId(callId)).toBe(second);
});
