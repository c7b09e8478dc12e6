"use client";

import clsx from "clsx";
import { Cloud, HardDrive, Plug } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { useFieldControl, useFieldLabelId } from "@/components/ui/field";
import { PRESETS, type Preset } from "@/lib/catalog/presets";

function iconOf({ needsKey, baseUrl }: Preset) {
  if (needsKey) return Cloud;
  return baseUrl ? HardDrive : Plug;
}

export function PresetPicker({ value, onChange }: { value?: Preset; onChange: (preset: Preset) => void }) {
  function choose(label: string) {
    const preset = PRESETS.find((candidate) => candidate.label === label);
    if (preset) onChange(preset);
  }

  return (
    <RadioGroup.Root
      {...useFieldControl()}
      aria-labelledby={useFieldLabelId()}
      value={value?.label ?? ""}
      onValueChange={choose}
      className="grid grid-cols-2 gap-1.5 sm:grid-cols-3"
    >
      {PRESETS.map((preset) => {
        const Icon = iconOf(preset);
        return (
          <RadioGroup.Item
            key={preset.label}
            value={preset.label}
            className={clsx(
              "flex h-9 items-center gap-2 rounded-md border px-2.5 font-medium max-sm:last:col-span-2",
              preset === value
                ? "border-accent bg-accent-soft text-accent"
                : "text-muted hover:bg-hover hover:text-ink",
            )}
          >
            <Icon className="size-3.5 shrink-0" />
            <span className="truncate">{preset.label}</span>
          </RadioGroup.Item>
        );
      })}
    </RadioGroup.Root>
  );
}
