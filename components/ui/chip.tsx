import { X } from "lucide-react";

/** One chosen value, which can be taken away again. */
export function Chip({ label, onRemove }: { label: string; onRemove: () => void }) {
  return (
    <span className="inline-flex h-6 max-w-full items-center rounded bg-hover pl-2 font-medium text-xs">
      <span dir="auto" className="truncate">
        {label}
      </span>
      <button
        type="button"
        aria-label={`Remove ${label}`}
        onClick={onRemove}
        className="grid size-6 shrink-0 place-items-center rounded text-faint hover:text-ink"
      >
        <X className="size-3" />
      </button>
    </span>
  );
}
