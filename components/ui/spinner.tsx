import clsx from "clsx";
import { LoaderCircle } from "lucide-react";

/** Without a label it is decoration beside text that says what is happening. */
export function Spinner({ label, className }: { label?: string; className?: string }) {
  const icon = <LoaderCircle className={clsx("size-4 shrink-0 animate-spin", className)} />;
  if (!label) return icon;
  return (
    <span role="status" aria-label={label} className="inline-flex">
      {icon}
    </span>
  );
}
