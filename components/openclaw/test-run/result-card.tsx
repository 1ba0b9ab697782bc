import clsx from "clsx";
import type { ReactNode } from "react";
import { BootstrapFiles, Replies } from "@/components/openclaw/run-effects";
import { BLOCK } from "@/components/timeline/detail-parts";
import { ErrorView } from "@/components/timeline/error-view";
import { OutcomeBadge } from "@/components/timeline/outcome-badge";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { formatDuration } from "@/lib/event-text";
import type { Place } from "@/lib/problem";
import type { TestResult } from "@/lib/test-run";
import { ResultFrame } from "@/components/test-run/result-frame";
import { ConsoleOutput, ContextChanges, WrittenFiles } from "@/components/test-run/run-traces";
import type { FinishedRun, useTestRun } from "./use-test-run";

const NODES: Record<TestResult["node"]["source"], string> = {
  gateway: "the gateway’s own",
  path: "found on PATH; the gateway’s may differ",
  hookscope: "Hookscope’s own; the gateway’s may differ",
};

const LINES_AROUND = 2;

interface ResultCardProps {
  run: ReturnType<typeof useTestRun>;
  renderPlace?: (place: Place) => ReactNode;
  className?: string;
}

export function ResultCard({ run, renderPlace, className }: ResultCardProps) {
  return (
    <ResultFrame
      run={run}
      className={className}
      promise="A run shows its replies, console output, changes to the context and the files that it wrote."
      verdict={({ result }) => <Verdict result={result} />}
    >
      {(finished) => <Findings {...finished} renderPlace={renderPlace} />}
    </ResultFrame>
  );
}

function Verdict({ result: { outcome, stage, durationMs } }: { result: TestResult }) {
  const failedImport = outcome === "error" ? "failed to load" : "timed out while loading";
  return (
    <>
      <span className="flex font-medium text-ink">
        <OutcomeBadge outcome={outcome}>{stage === "import" ? failedImport : undefined}</OutcomeBadge>
      </span>{" "}
      {durationMs !== null && <span className="tabular-nums">· {formatDuration(durationMs)}</span>}
    </>
  );
}

function Findings({ result, source, renderPlace }: FinishedRun & Pick<ResultCardProps, "renderPlace">) {
  const { hook, error, messages, output, contextChanges, workspace, node, rowId } = result;
  const traces = [messages, output.chunks, contextChanges, workspace.files];
  return (
    <>
      {error !== null && (
        <div className="space-y-2">
          <ErrorView
            hook={hook}
            error={error}
            stack={result.stack}
            place={result.errorPlace}
            renderPlace={renderPlace}
          />
          {result.handlerPlace?.line !== undefined && (
            <Excerpt source={source} line={result.handlerPlace.line} />
          )}
        </div>
      )}
      {error === null && traces.every((list) => list.length === 0) && (
        <p className="text-muted">
          It returned with no reply, no output and no change to the context or the workspace.
        </p>
      )}
      <Replies runs={[result]} delivery={result.replies} />
      <BootstrapFiles runs={[result]} />
      <ConsoleOutput output={output} />
      <ContextChanges changes={contextChanges} />
      <WrittenFiles workspace={workspace} />
      <div className="space-y-1 text-xs text-muted">
        {result.notes.map((note) => (
          <p key={note}>
            <Text>{note}</Text>
          </p>
        ))}
        <p>
          Ran {result.draft && "the unsaved draft on"} <code>{result.event}</code> with{" "}
          <span title={node.path}>Node {node.version}</span> ({NODES[node.source]}).{" "}
          {rowId !== null && (
            <Link href={timelineUrl({ id: rowId })} prefetch={false} className="link underline">
              See it in the timeline
            </Link>
          )}
        </p>
      </div>
    </>
  );
}

function Excerpt({ source, line }: { source: string[]; line: number }) {
  if (line > source.length) return null;
  const first = Math.max(1, line - LINES_AROUND);
  return (
    <ol aria-label={`Handler, around line ${line}`} className={clsx(BLOCK, "px-0!")}>
      {source.slice(first - 1, line + LINES_AROUND).map((text, index) => (
        <li
          key={index}
          aria-current={first + index === line}
          className="grid grid-cols-[2.5rem_minmax(0,1fr)] border-l-2 border-[transparent] pr-2.5 text-muted aria-[current=true]:border-bad aria-[current=true]:bg-bad/8 aria-[current=true]:text-ink"
        >
          <span className="pr-3 text-right font-mono whitespace-nowrap select-none">{first + index}</span>
          <code className="line-clamp-4 whitespace-pre-wrap [tab-size:2]">{text}</code>
        </li>
      ))}
    </ol>
  );
}
