import { withTitle } from "../catalog/metadata";
import type { Proposal } from "../drafting/outline";
import { patch } from "../spec/edits/patch";
import type { EditorState } from "./editor-store";

/** The draft with the proposed flow in place of its own. A title or description that it has is kept. */
export function withProposal({ playbook, etag }: Pick<EditorState, "playbook" | "etag">, proposal: Proposal) {
  const { metadata, spec } = playbook;
  const titled = metadata.title?.trim() ? metadata : withTitle(metadata, proposal.title, !etag);
  return patch(playbook, {
    metadata: patch(titled, { description: metadata.description || proposal.description }),
    spec: patch(spec, { flow: { ...spec.flow, ...proposal.flow } }),
  });
}
