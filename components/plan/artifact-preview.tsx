import Image from "next/image";
import { useEffect, useState } from "react";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { Markdown } from "@/components/ui/markdown";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Spinner } from "@/components/ui/spinner";
import { errorIn } from "@/lib/http/error-in";

const VIEWS = [
  { value: "markdown", label: "Markdown" },
  { value: "text", label: "Text" },
] as const;
const MOST_CHARACTERS = 200_000;

interface Content {
  text?: string;
  isImage?: boolean;
  error?: string;
}

async function read(address: string): Promise<Content> {
  try {
    const response = await fetch(address, { cache: "no-store" });
    if (!response.ok) return { error: (await errorIn(response)).message };
    const isImage = response.headers.get("content-type")?.startsWith("image/");
    return isImage ? { isImage } : { text: await response.text() };
  } catch {
    return { error: "The server did not answer." };
  }
}

export function ArtifactPreview({
  path,
  address,
  onClose,
}: {
  path: string;
  address: string;
  onClose(): void;
}) {
  const [content, setContent] = useState<Content>();
  const [view, setView] = useState<"markdown" | "text">(
    /\.(?:md|markdown)$/i.test(path) ? "markdown" : "text",
  );
  useEffect(() => void read(address).then(setContent), [address]);
  const text = content?.text?.slice(0, MOST_CHARACTERS);
  return (
    <Dialog open onOpenChange={onClose} size="lg" title={path}>
      <div className="flex flex-col gap-3">
        {!content && <Spinner className="mx-auto text-faint" />}
        {content?.error && <Callout tone="error">{content.error}</Callout>}
        {content?.isImage && (
          <Image src={address} alt={path} width={800} height={600} className="h-auto w-auto self-center" />
        )}
        {text === "" && <p className="text-muted">This file is empty.</p>}
        {text && (
          <>
            <SegmentedControl
              label="Show as"
              value={view}
              onChange={setView}
              options={VIEWS}
              className="self-start"
            />
            {text !== content?.text && (
              <Callout>Only the start is shown. Download the file to read it all.</Callout>
            )}
            {view === "markdown" ? (
              <Markdown text={text} />
            ) : (
              <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs">{text}</pre>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
