"use client";

import { type ReactNode, useState } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";

interface ChoiceProps {
  label: string;
  panels: { label: string; content: ReactNode }[];
}

/** Shows one of several panels. */
export function Choice({ label, panels }: ChoiceProps) {
  const [chosen, setChosen] = useState(panels[0]?.label ?? "");
  return (
    <>
      <div className="-m-1 overflow-x-auto whitespace-nowrap p-1">
        <SegmentedControl
          label={label}
          value={chosen}
          onChange={setChosen}
          options={panels.map((panel) => ({ value: panel.label, label: panel.label }))}
        />
      </div>
      <div key={chosen} className="flex flex-col gap-3">
        {panels.find((panel) => panel.label === chosen)?.content}
      </div>
    </>
  );
}
