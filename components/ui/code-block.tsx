"use client";

import { useEffect, useMemo, useState } from "react";
import { CopyButton } from "./copy-button";

type Highlighter = typeof import("./code-highlight");

export function CodeBlock({ code, language }: { code: string; language?: string }) {
  const [highlighter, setHighlighter] = useState<Highlighter>();

  useEffect(() => {
    // The grammars are fetched when code first shows. If they cannot be, it stays plain.
    if (language) import("./code-highlight").then(setHighlighter, () => {});
  }, [language]);

  const content = useMemo(
    () => (highlighter && language ? highlighter.highlight(code, language) : code),
    [highlighter, code, language],
  );

  return (
    <div className="overflow-hidden rounded-lg border bg-sunken">
      <div className="flex h-8 items-center justify-between gap-2 border-b pr-1 pl-3 text-faint text-xs">
        <span className="truncate">{language ?? "text"}</span>
        <CopyButton label="Copy code" text={code} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines scroll, by keyboard too */}
      <pre tabIndex={0} className="overflow-x-auto px-3 py-2.5 text-xs leading-5 -outline-offset-2">
        <code>{content}</code>
      </pre>
    </div>
  );
}
