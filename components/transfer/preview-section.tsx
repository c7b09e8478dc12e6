import { type ReactNode, useState } from "react";

const FIRST_SHOWN = 6;
const MORE_SHOWN = 200;

interface PreviewSectionProps<Item> {
  title: string;
  summary?: string;
  items: readonly Item[];
  children: (item: Item) => ReactNode;
}

/** A titled list that starts short. With no items it is not there at all. */
export function PreviewSection<Item>({ title, summary, items, children }: PreviewSectionProps<Item>) {
  // A button in place of a single row would save nothing.
  const [shown, setShown] = useState(FIRST_SHOWN);
  const count = items.length === shown + 1 ? items.length : shown;
  if (!items.length) return null;
  return (
    <section aria-label={title}>
      <div className="mb-1.5 flex items-baseline justify-between gap-3">
        <h3 className="font-medium">{title}</h3>
        <p className="text-faint text-xs">{summary}</p>
      </div>
      <div className="overflow-hidden rounded-lg border">
        <ul className="divide-y">
          {items.slice(0, count).map((item, index) => (
            <li key={index} className="flex min-h-8 items-center gap-2 px-3 py-1">
              {children(item)}
            </li>
          ))}
        </ul>
        {items.length > count && (
          <button
            type="button"
            onClick={() => setShown(shown + MORE_SHOWN)}
            className="h-7 w-full border-t bg-sunken text-muted text-xs -outline-offset-2 hover:text-ink"
          >
            Show {Math.min(MORE_SHOWN, items.length - count)} more
          </button>
        )}
      </div>
    </section>
  );
}
