import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useQueryState } from "nuqs";
import { useReport, useStatus, useTRPC } from "@/components/api/client";
import { Banner } from "@/components/ui/banner";
import { Field, Select } from "@/components/ui/field";
import { ErrorState, Loading } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import { familyOf } from "@/lib/event-filter";
import type { EventMap } from "@/lib/event-map";
import type { Hook } from "@/lib/hook";
import type { TestRequest } from "@/lib/test-run";
import { FireControl } from "./fire-control";
import { InputCard } from "./input-card";
import { ResultCard } from "./result-card";
import { RunButton } from "./run-button";
import { testParams, TIME_LIMITS_MS } from "./search-params";
import { useTestInput } from "./use-test-input";
import { useTestRun } from "./use-test-run";

interface TestPanelProps {
  hook: Hook;
  agent: string | undefined;
  /** Unsaved texts, which run in place of the files. */
  draft?: TestRequest["draft"];
  /** Hears of each finished run: the handler's line that failed and the error, or null if none did. */
  onErrorLine?: (line: number | null, message: string) => void;
}

export function TestPanel(props: TestPanelProps) {
  const map = useQuery(useTRPC().events.map.queryOptions());
  if (map.data) return <Bench {...props} map={map.data} />;
  if (map.error)
    return <ErrorState title="The events could not be read" error={map.error} retry={map.refetch} />;
  return <Loading what="the test run" className="card" />;
}

function Bench({ hook, agent, draft, onErrorLine, map }: TestPanelProps & { map: EventMap }) {
  const readOnly = useStatus()?.readOnly;
  const report = useReport(agent).data;
  const realWorkspace = report?.agents.find(({ id }) => id === report.agent)?.workspace;
  const [workspace, setWorkspace] = useQueryState("workspace", testParams.workspace);
  const [timeoutMs, setTimeoutMs] = useQueryState("limit", testParams.limit);

  const all = map.events.map(({ name }) => name);
  const own = [
    ...new Set(hook.events.flatMap(({ name }) => all.filter((it) => [it, familyOf(it)].includes(name)))),
  ];
  const state = useTestInput(hook.id, agent, own[0] ?? "command:new");
  const run = useTestRun(({ handlerPlace, error }) => onErrorLine?.(handlerPlace?.line ?? null, error ?? ""));
  const { event } = state;
  const input = state.parsed?.input;

  return (
    <section aria-label="Test run" className="@container space-y-3">
      {readOnly && (
        <Banner tone="off" icon={Lock} title="Nothing can be run">
          <Text>{readOnly}</Text>
        </Banner>
      )}
      <div className="flex flex-wrap items-end gap-2">
        <Field label="Event" className="grow-2 basis-full @2xl:max-w-64 @2xl:basis-52">
          {(control) => (
            <Select
              {...control}
              value={event}
              className="font-mono text-[13px]"
              onChange={({ target }) => state.openSample(target.value)}
            >
              <EventOptions label="It listens to" events={own} />
              <EventOptions
                label="Other events"
                events={[...new Set([...all, event])].filter((it) => !own.includes(it))}
              />
            </Select>
          )}
        </Field>
        <Field label="Workspace" className="grow basis-36 @2xl:max-w-44">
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
        <Field label="Time limit" className="w-20 @2xl:mr-auto">
          {(control) => (
            <Select
              {...control}
              value={timeoutMs}
              onChange={({ target }) => void setTimeoutMs(Number(target.value))}
            >
              {TIME_LIMITS_MS.map((ms) => (
                <option key={ms} value={ms}>
                  {ms / 1000} s
                </option>
              ))}
            </Select>
          )}
        </Field>
        <RunButton
          disabled={Boolean(readOnly) || !input}
          isRunning={run.isRunning}
          onRun={() => run.start({ id: hook.id, agent, event, input, draft, workspace, timeoutMs })}
          onCancel={() => run.cancel()}
        />
      </div>
      <div className="space-y-1 text-xs text-muted">
        <p>Runs {draft ? "the code in the editor" : "the hook’s real code"}, with real side effects.</p>
        {workspace === "real" && (
          <p className="text-warning">
            What it writes in {realWorkspace ? <Path file={realWorkspace} /> : "the workspace"} stays there.
          </p>
        )}
        {state.text !== undefined && !own.includes(event) && (
          <p className="text-warning">
            This hook does not listen to <code>{event}</code>, so only a test run calls it for that.
          </p>
        )}
      </div>
      <div className="grid grid-cols-1 items-start gap-3 @2xl:grid-cols-2">
        <InputCard state={state} />
        {/* In one column it comes first, so that it is in view beside the editor. */}
        <ResultCard run={run} className="@max-2xl:-order-1" />
      </div>
      {!readOnly && (
        <section aria-label="Fire it for real" className="card p-3">
          <FireControl key={event} event={event} agent={agent} hook={hook} />
        </section>
      )}
    </section>
  );
}

function EventOptions({ label, events }: { label: string; events: string[] }) {
  if (events.length === 0) return null;
  return (
    <optgroup label={label}>
      {events.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </optgroup>
  );
}
