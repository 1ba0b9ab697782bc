import { FileX } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { detailParams } from "@/components/hooks/search-params";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import type { HookFiles, SourceFile } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import { Markdown } from "./markdown";
import { SourceView } from "./source-view";

interface DocumentViewProps {
  files: HookFiles;
  problems: Problem[];
}

export function DocumentView({ files: { document }, problems }: DocumentViewProps) {
  const [{ view, line }, setParams] = useQueryStates(detailParams);
  const raw = view === "raw" || line !== null;
  return document ? (
    <>
      <h2 className="sr-only">HOOK.md</h2>
      <FileHeader file={document}>
        <div role="group" aria-label="View" className="flex gap-1.5 text-xs *:h-7 *:px-2.5">
          <Button aria-pressed={!raw} onClick={() => void setParams({ view: "rendered", line: null })}>
            Rendered
          </Button>
          <Button aria-pressed={raw} onClick={() => void setParams({ view: "raw" })}>
            Raw
          </Button>
        </div>
      </FileHeader>
      {raw ? (
        <SourceView file={document} problems={problems} line={line} />
      ) : (
        <Markdown>{document.body}</Markdown>
      )}
    </>
  ) : (
    <EmptyState icon={FileX} title="No HOOK.md to show">
      <Text>{"A hook's folder needs a readable `HOOK.md` that names it and lists its events."}</Text>
    </EmptyState>
  );
}

export function FileHeader({ file, children }: { file: SourceFile; children?: ReactNode }) {
  return (
    <div className="flex min-h-11 items-center justify-between gap-3 border-b px-4 py-1.5">
      <div className="min-w-0 text-muted">
        <Path file={file.path} />
        {file.notice && (
          <p className="text-xs text-warning">
            <Text>{file.notice}</Text>
          </p>
        )}
      </div>
      {children}
    </div>
  );
}
