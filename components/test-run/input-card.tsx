import { Undo2 } from "lucide-react";
import { useQueryState } from "nuqs";
import { useMemo } from "react";
import { CodeEditor, type LineDiagnostic } from "@/components/editor/code-editor";
import { timelineUrl } from "@/components/timeline/search-params";
import { Button, IconButton } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Loading } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { clockTime, fullDay } from "@/lib/local-time";
import { WORKSPACE, type ReplayGap } from "@/lib/test-run";
import { SavedInputs } from "./saved-inputs";
import { testParams } from "./search-params";
import type { TestInputState } from "./use-test-input";

export function InputCard({ state }: { state: TestInputState }) {
  const { text, parsed, error, replay, supplied, lineOf } = state;
  const problem = parsed?.problem;
  const diagnostics = useMemo((): LineDiagnostic[] => {
    if (problem) return [{ ...problem, severity: "error" }];
    return (replay?.gaps ?? []).flatMap(({ path, note }) => {
      const line = lineOf(text ?? "", path);
      return line === null ? [] : { line, severity: "warning", message: note };
    });
  }, [lineOf, problem, replay, text]);

  return (
    <section aria-label="Input" className="card overflow-hidden @2xl:row-span-2">
      <div className="flex items-center gap-2 border-b py-1.5 pr-1.5 pl-3">
        <h2 className="font-semibold">Input</h2>
        <p className="min-w-0 flex-1 truncate text-xs text-muted">
          {text !== undefined && <Origin state={state} />}
          {state.isEdited && ", edited"}
        </p>
        {state.isEdited && <IconButton icon={Undo2} label="Discard the edits" onClick={state.revert} />}
        <SavedInputs state={state} />
      </div>
      {text !== undefined ? (
        <CodeEditor
          language="json"
          label="Event input"
          value={text}
          onChange={state.edit}
          diagnostics={diagnostics}
          className="max-h-96"
        />
      ) : error ? (
        <div role="alert" className="space-y-2 p-3">
          <p>
            <Text>{error.message}</Text>
          </p>
          <Button onClick={() => state.openSample(null)}>Use a sample</Button>
        </div>
      ) : (
        <Loading what="the input" />
      )}
      <div className="space-y-2 border-t px-3 py-2 text-xs text-muted empty:hidden">
        {problem && (
          <p role="alert" className="text-bad">
            <Text>{problem.message}</Text>
          </p>
        )}
        {replay && <Gaps gaps={replay.gaps} />}
        {text?.includes(WORKSPACE) && (
          <p>
            <code className="text-ink">{WORKSPACE}</code> stands for the run’s workspace.
          </p>
        )}
        {text !== undefined &&
          supplied.map(({ name, note }) => (
            <p key={name}>
              <code className="text-ink">{name}</code>: <Text>{note}</Text>
            </p>
          ))}
      </div>
    </section>
  );
}

function Origin({ state: { replay, savedName } }: { state: TestInputState }) {
  const [id] = useQueryState("replay", testParams.replay);
  if (!replay || id === null) return savedName === undefined ? "Sample" : `Saved as “${savedName}”`;
  return (
    <Link href={timelineUrl({ id })} prefetch={false} title={fullDay(replay.time)} className="link underline">
      Replay of {clockTime(replay.time)}
    </Link>
  );
}

/** Fields with the same story share a line. */
function Gaps({ gaps }: { gaps: ReplayGap[] }) {
  if (gaps.length === 0) return <p>Every field is as it was recorded.</p>;
  return (
    <section aria-label="Not as recorded" className="space-y-1">
      <h3 className="font-semibold text-warning">Not as recorded</h3>
      {[...new Set(gaps.map(({ note }) => note))].map((note) => (
        <p key={note}>
          <code className="text-ink">
            {gaps.flatMap((gap) => (gap.note === note ? gap.path : [])).join(", ")}
          </code>
          : <Text>{note}</Text>
        </p>
      ))}
    </section>
  );
}
