"use client";

import { useQueryState } from "nuqs";
import { useStatus, useTRPC, useTRPCClient } from "@/components/api/client";
import { InputCard } from "@/components/test-run/input-card";
import { ResultFrame } from "@/components/test-run/result-frame";
import { RunButton } from "@/components/test-run/run-button";
import { EventField, TimeLimitField } from "@/components/test-run/run-fields";
import { testParams } from "@/components/test-run/search-params";
import { useRun } from "@/components/test-run/use-run";
import { useTestInput } from "@/components/test-run/use-test-input";
import { Button } from "@/components/ui/button";
import { EVENT_NAMES } from "@/lib/claude-code/events";
import { SIDE_EFFECTS_BY_TYPE, type HookTestRequest } from "@/lib/claude-code/test-run";
import type { Hook } from "@/lib/hook";
import { CONTEXT_ONLY } from "@/lib/test-input-text";
import { Findings, Verdict } from "./findings";

const WHAT_RUNS: Partial<Record<string, string>> = {
  command: "Runs the hook’s real command, with real side effects.",
  http: "Sends a real request, with real side effects.",
  mcp_tool: "Fills in the tool’s input, and calls no server.",
};

export function TestTab({ hook }: { hook: Hook }) {
  const { tests } = useTRPC().claudeCode;
  const client = useTRPCClient();
  const readOnly = useStatus()?.readOnly;
  const [timeoutMs] = useQueryState("limit", testParams.limit);
  const own = hook.events.flatMap(({ name, known }) => (known ? name : []));
  const state = useTestInput({
    tests,
    format: CONTEXT_ONLY,
    hookId: hook.id,
    defaultEvent: own[0] ?? "PreToolUse",
  });
  const run = useRun((request: HookTestRequest, signal) =>
    client.claudeCode.tests.run.mutate(request, { signal }),
  );

  const type = hook.action?.type ?? "";
  const sideEffects = SIDE_EFFECTS_BY_TYPE[type];
  const input = state.parsed?.input;
  const disabled = Boolean(readOnly) || !input;
  const start = () => run.start({ id: hook.id, event: state.event, input, timeoutMs });

  return (
    <section aria-label="Test run" className="@container space-y-3">
      <div className="flex flex-wrap items-end gap-2">
        <EventField state={state} own={own} all={EVENT_NAMES} />
        {sideEffects && <TimeLimitField />}
        <div className="flex grow basis-64 items-center justify-between gap-3 @2xl:justify-end">
          <p className="text-xs text-muted @2xl:max-w-48 @2xl:text-right">
            {readOnly
              ? "A read-only console runs nothing."
              : (WHAT_RUNS[type] ?? "Fills in the prompt, and calls no model.")}
          </p>
          {sideEffects ? (
            <RunButton
              sideEffects={sideEffects}
              disabled={disabled}
              isRunning={run.isRunning}
              onRun={start}
              onCancel={() => run.cancel()}
            />
          ) : (
            <Button variant="primary" disabled={disabled} onClick={start}>
              Fill in
            </Button>
          )}
        </div>
      </div>
      <div className="grid grid-cols-1 items-start gap-3 @2xl:grid-cols-2 @2xl:grid-rows-[auto_1fr]">
        <InputCard state={state} />
        {/* In one column it comes first, so that it is in view beside the editor. */}
        <ResultFrame
          run={run}
          className="@max-2xl:-order-1"
          promise={
            sideEffects
              ? "A run shows how the hook ended, what it printed, and what Claude Code would do with that."
              : "This shows what Claude Code would send for the input."
          }
          verdict={(result) => <Verdict result={result} />}
        >
          {(result) => <Findings result={result} />}
        </ResultFrame>
      </div>
    </section>
  );
}
