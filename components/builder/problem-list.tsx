import clsx from "clsx";
import { CircleAlert, CircleCheck, Lightbulb, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Severity } from "@/lib/spec/diagnostic";

const MOST_LISTED = 100;

const SEVERITY_LOOKS = {
  error: { icon: CircleAlert, text: "text-danger", name: "Error" },
  warning: { icon: TriangleAlert, text: "text-warning", name: "Warning" },
  hint: { icon: Lightbulb, text: "text-muted", name: "Hint" },
};

export function SeverityIcon({ severity }: { severity: Severity }) {
  const { icon: Icon, text, name } = SEVERITY_LOOKS[severity];
  return <Icon role="img" aria-label={name} className={clsx("mt-px size-3.5 shrink-0", text)} />;
}

interface ProblemListProps<Problem> {
  problems: readonly Problem[];
  onChoose: (problem: Problem) => void;
  /** What stands at the end of a problem's row. */
  aside: (problem: Problem) => ReactNode;
}

export function ProblemList<Problem extends { severity: Severity; message: string }>({
  problems,
  onChoose,
  aside,
}: ProblemListProps<Problem>) {
  return (
    <section
      aria-label="Problems"
      className="max-h-22 shrink-0 overflow-y-auto border-t bg-surface p-1 text-xs"
    >
      {problems.length === 0 && (
        <p className="flex gap-2 px-2 py-1 text-muted">
          <CircleCheck className="mt-px size-3.5 text-success" />
          No problems found.
        </p>
      )}
      <ul>
        {problems.slice(0, MOST_LISTED).map((problem, index) => (
          <li key={index} className="flex items-center gap-2 rounded pr-2 hover:bg-hover">
            <button
              type="button"
              onClick={() => onChoose(problem)}
              className="wrap-anywhere flex min-w-0 flex-1 gap-2 rounded px-2 py-1 text-left"
            >
              <SeverityIcon severity={problem.severity} />
              {problem.message}
            </button>
            {aside(problem)}
          </li>
        ))}
      </ul>
      {problems.length > MOST_LISTED && (
        <p className="px-2 py-1 text-muted">And {problems.length - MOST_LISTED} more.</p>
      )}
    </section>
  );
}
