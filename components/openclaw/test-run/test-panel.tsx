import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useReport, useStatus, useTRPC } from "@/components/api/client";
import { Field, Select } from "@/components/ui/field";
import { Pending } from "@/components/ui/states";
import { Path } from "@/components/ui/text";
import { familyOf } from "@/lib/event-filter";
import type { EventMap } from "@/lib/event-map";
import type { Hook } from "@/lib/hook";
import type { Place } from "@/lib/problem";
import { WHOLE_INPUT } from "@/lib/test-input-text";
import { SIDE_EFFECTS, type TestRequest } from "@/lib/test-run";
import { FireControl } from "./fire-control";
import { InputCard } from "@/components/test-run/input-card";
import { ResultCard } from "./result-card";
import { RunButton } from "@/components/test-run/run-button";
import { EventField, TimeLimitField } from "@/components/test-run/run-fields";
import { testParams } from "@/components/test-run/search-params";
import { useTestInput } from "@/components/test-run/use-test-input";
import { useTestRun } from "./use-test-run";

interface TestPanelProps {
  hook: Hook;
  agent: string | undefined;
  /** Unsaved texts, which run in place of the files. */
  draft?: TestRequest["draft"];
  /** Hears of each finished run: the handler's line that failed and the error, or null if none did. */
  onErrorLine?: (line: number | null, message: string) => void;
  /** Shows a place in an error, which otherwise links to the Handler tab. */
  renderPlace?: (place: Place) => ReactNode;
}

export function TestPanel(props: TestPanelProps) {
  const map = useQuery(useTRPC().events.map.queryOptions());
  if (map.data) return <Bench {...props} map={map.data} />;
  return <Pending what="the events" error={map.error} retry={map.refetch} className="card" />;
}

function Bench({ hook, agent, draft, onErrorLine, renderPlace, map }: TestPanelProps & { map: EventMap }) {
  const readOnly = useStatus()?.readOnly;
  const report = useReport(agent).data;
  const realWorkspace = report?.agents.find(({ id }) => id === report.agent)?.workspace;
  const [workspace, setWorkspace] = useQueryState("workspace", testParams.workspace);
  const [timeoutMs] = useQueryState("limit", testParams.limit);

  const all = map.events.map(({ name }) => name);
  const own = [
    ...new Set(hook.events.flatMap(({ name }) => all.filter((it) => [it, familyOf(it)].includes(name)))),
  ];
  const state = useTestInput({
    tests: useTRPC().tests,
    format: WHOLE_INPUT,
    hookId: hook.id,
    agent,
    defaultEvent: own[0] ?? "command:new",
  });
  const run = useTestRun(({ handlerPlace, error }) => onErrorLine?.(handlerPlace?.line ?? null, error ?? ""));
  const { event } = state;
  const input = state.parsed?.input;

  return (
    <section aria-label="Test run" className="@container space-y-3">
      <div className="flex flex-wrap items-end gap-2">
        <EventField state={state} own={own} all={all} />
        <Field label="Workspace" className="grow basis-36 @2xl:max-w-40">
          {(control) => (
            <Select
              {...control}
              value={workspace}
              onChange={({ target }) => void setWorkspace(testParams.workspace.parse(target.value))}
            >
              <option value="scratch">Scratch folder</option>
              <option value="real">Real workspace</option>
            </Select>
          )}
        </Field>
        <TimeLimitField />
        <div className="flex grow basis-64 items-center justify-between gap-3 @2xl:justify-end">
          <p className="text-xs text-muted @2xl:max-w-44 @2xl:text-right">
            {readOnly
              ? "A read-only console runs nothing."
              : `Runs ${draft ? "the code in the editor" : "the hook’s real code"}, with real side effects.`}
          </p>
          <RunButton
            sideEffects={SIDE_EFFECTS}
            disabled={Boolean(readOnly) || !input}
            isRunning={run.isRunning}
            onRun={() => run.start({ id: hook.id, agent, event, input, draft, workspace, timeoutMs })}
            onCancel={() => run.cancel()}
          />
        </div>
      </div>
      <div className="space-y-1 text-xs text-warning empty:hidden">
        {workspace === "real" && (
          <p>
            What it writes in {realWorkspace ? <Path file={realWorkspace} /> : "the workspace"} stays there.
          </p>
        )}
        {state.text !== undefined && !own.includes(event) && (
          <p>
            This hook does not listen to <code>{event}</code>, so only a test run calls it for that.
          </p>
        )}
      </div>
      <div className="grid grid-cols-1 items-start gap-3 @2xl:grid-cols-2 @2xl:grid-rows-[auto_1fr]">
        <InputCard state={state} />
        {/* In one column it comes first, so that it is in view beside the editor. */}
        <ResultCard run={run} renderPlace={renderPlace} className="@max-2xl:-order-1" />
        {!readOnly && (
          <section aria-label="Fire it for real" className="card p-3">
            <FireControl key={event} event={event} agent={agent} hook={hook} />
          </section>
        )}
      </div>
    </section>
  );
}
