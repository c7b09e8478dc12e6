"use client";

import { type KeyboardEvent, useState } from "react";
import { Chip } from "./chip";
import { useFieldControl } from "./field";

interface TagInputProps {
  value: readonly string[];
  onChange: (tags: string[]) => void;
  placeholder?: string;
}

/** Enter, a comma or leaving the box adds what is typed. */
export function TagInput({ value, onChange, placeholder = "Add a tag…" }: TagInputProps) {
  const [typed, setTyped] = useState("");
  const tags = [...new Set(value)];

  function add(text: string) {
    const added = text
      .split(",")
      .map((tag) => tag.trim())
      .filter(Boolean);
    if (added.length > 0) onChange([...new Set([...tags, ...added])]);
    setTyped("");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && !event.nativeEvent.isComposing) {
      event.preventDefault();
      add(typed);
    } else if (event.key === "Backspace" && typed === "" && tags.length > 0) {
      onChange(tags.slice(0, -1));
    }
  }

  return (
    <div className="control flex min-h-8 flex-wrap items-center gap-1 p-0.75! has-[input:focus]:outline-2">
      {tags.map((tag) => (
        <Chip key={tag} label={tag} onRemove={() => onChange(tags.filter((other) => other !== tag))} />
      ))}
      <input
        {...useFieldControl()}
        value={typed}
        placeholder={placeholder}
        autoComplete="off"
        onChange={({ target }) => (target.value.includes(",") ? add(target.value) : setTyped(target.value))}
        onKeyDown={onKeyDown}
        onBlur={() => add(typed)}
        className="h-6 w-24 flex-1 px-1.75 outline-none"
      />
    </div>
  );
}
