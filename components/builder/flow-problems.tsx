import Link from "next/link";
import { RoleOrAsk } from "@/components/shell/role-or-ask";
import { placeOf } from "@/lib/builder/places";
import type { Diagnostic } from "@/lib/spec/diagnostic";
import { useEditor, useEditorStore } from "./editor-context";
import { ProblemList } from "./problem-list";
import { RepairButton } from "./repair-button";

export function FlowProblems({ onChoose }: { onChoose?: (problem: Diagnostic) => void }) {
  const store = useEditorStore();
  const diagnostics = useEditor(({ analysis }) => analysis.diagnostics);
  return (
    <ProblemList
      problems={diagnostics}
      onChoose={onChoose ?? ((diagnostic) => store.setState((state) => placeOf(diagnostic, state)))}
      aside={(problem) =>
        problem.code === "no_model" ? (
          <RoleOrAsk least="admin">
            <Link href="/connect" className="link shrink-0 py-1">
              Connect a model
            </Link>
          </RoleOrAsk>
        ) : (
          <RepairButton problem={problem} />
        )
      }
    />
  );
}
