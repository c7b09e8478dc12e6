import { CircleCheck, CircleStop, CircleX, GitCompareArrows, TriangleAlert } from "lucide-react";

export const STATUS_LOOKS = {
  passed: { label: "Passed", counted: "passed", tone: "success", icon: CircleCheck },
  changed: { label: "Changed", counted: "changed", tone: "warning", icon: GitCompareArrows },
  failed: { label: "Failed", counted: "failed", tone: "error", icon: CircleX },
  error: { label: "Error", counted: "did not complete", tone: "error", icon: TriangleAlert },
  stopped: { label: "Stopped", counted: "stopped", tone: "neutral", icon: CircleStop },
} as const;
