import { FileX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { FileHeader } from "@/components/hook-detail/file-header";
import type { FileViewProps } from "@/components/hook-detail/hook-tabs";
import { Markdown } from "@/components/hook-detail/markdown";
import { SourceView } from "@/components/hook-detail/source-view";
import { detailParams } from "@/components/hooks/search-params";
import { Button, ButtonGroup } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { HookFiles } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import { fileName } from "@/lib/text";

interface MarkdownFileProps {
  document: NonNullable<HookFiles["document"]>;
  problems: Problem[];
}

/** A HOOK.md or SKILL.md, rendered or raw. */
export function MarkdownFile({ document, problems }: MarkdownFileProps) {
  const [{ view, line }, setParams] = useQueryStates(detailParams);
  const raw = view === "raw" || line !== null;
  return (
    <>
      <h2 className="sr-only">{fileName(document.path)}</h2>
      <FileHeader file={document}>
        <ButtonGroup label="View">
          <Button aria-pressed={!raw} onClick={() => void setParams({ view: "rendered", line: null })}>
            Rendered
          </Button>
          <Button aria-pressed={raw} onClick={() => void setParams({ view: "raw" })}>
            Raw
          </Button>
        </ButtonGroup>
      </FileHeader>
      {raw ? (
        <SourceView file={document} problems={problems} line={line} />
      ) : (
        <Markdown>{document.body}</Markdown>
      )}
    </>
  );
}

export function DocumentView({ files: { document }, hook: { problems } }: FileViewProps) {
  return document ? (
    <MarkdownFile document={document} problems={problems} />
  ) : (
    <EmptyState icon={FileX} title="No HOOK.md to show">
      <Text>{"A hook's folder needs a readable `HOOK.md` that names it and lists its events."}</Text>
    </EmptyState>
  );
}
