import { FileX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { FileHeader } from "@/components/hook-detail/file-header";
import type { FileViewProps } from "@/components/hook-detail/hook-tabs";
import { SourceView } from "@/components/hook-detail/source-view";
import { detailParams } from "@/components/hooks/search-params";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Path } from "@/components/ui/text";

/** Enough to show the event and the matcher above the first handler of a group. */
const CONTEXT_LINES = 5;

/** The hook in its place in the settings file. */
export function DefinitionTab({ hook, files: { document } }: FileViewProps) {
  const [{ view, line }, setParams] = useQueryStates(detailParams);
  if (!document) {
    return (
      <EmptyState icon={FileX} title="No definition to show">
        <Path file={hook.dir} /> could not be read.
      </EmptyState>
    );
  }
  const { span, lines, path } = document;
  const marked = hook.problems.flatMap(({ place }) => (place?.file === path ? (place.line ?? []) : []));
  const excerpt = span && {
    from: Math.min(span.from - CONTEXT_LINES, ...marked),
    to: Math.max(span.to + CONTEXT_LINES, ...marked),
  };
  const isWhole = view === "raw" || line !== null;
  return (
    <>
      <h2 className="sr-only">Definition</h2>
      <FileHeader file={document} noticeTone="off">
        {excerpt && (excerpt.from > 1 || excerpt.to < lines.length) && (
          <Button
            aria-pressed={isWhole}
            onClick={() => void setParams({ view: isWhole ? null : "raw", line: null })}
            className="h-7! px-2.5! text-xs"
          >
            Whole file
          </Button>
        )}
      </FileHeader>
      <SourceView
        file={document}
        problems={hook.problems}
        line={line}
        span={span}
        only={isWhole ? undefined : excerpt}
      />
    </>
  );
}

export function ScriptTab({ hook, files: { handler } }: FileViewProps) {
  const [{ line }] = useQueryStates(detailParams);
  if (!handler) {
    return (
      <EmptyState icon={FileX} title="No script to show">
        {hook.action?.type === "command"
          ? "The command names no script that can be read here. Definition shows the command itself."
          : "Only a command hook can call a script. Definition shows all that this one does."}
      </EmptyState>
    );
  }
  return (
    <>
      <h2 className="sr-only">Script</h2>
      <FileHeader file={handler} />
      <SourceView file={handler} problems={hook.problems} line={line} />
    </>
  );
}
