import type { HeldTypedHook, RecordedRun } from "@/recorder/openclaw/format";
import type { Cue } from "./scenes";

export const TOOL_CALL = "before_tool_call";

const CALLS: Cue["context"][] = [
  { toolName: "read", params: { path: "notes/meetings.md" } },
  { toolName: "exec", params: { command: "rm -rf build/cache", timeout: 60 } },
  { toolName: "web_search", params: { query: "Shanghai weather tomorrow" } },
  { toolName: "exec", params: { command: "npm test" } },
];

export function toolCall(turn: number): Cue["context"] {
  return { ...CALLS[Math.floor(turn / 2) % CALLS.length], toolCallId: `call_${7000 + turn}` };
}

/** What the example plugins would have made of a tool call. */
export function sampleToolRuns(hooks: HeldTypedHook[], { context }: Cue): RecordedRun[] {
  const listeners = hooks.filter(({ name, untraced }) => name === TOOL_CALL && untraced === null);
  const runs: RecordedRun[] = [];
  for (const { plugin } of listeners.sort((a, b) => b.priority - a.priority)) {
    const run = { hook: plugin, plugin, startMs: 0.1 + runs.length * 0.5 };
    if (plugin !== "tool-guard" || context.toolName !== "exec") {
      runs.push({ ...run, outcome: "ok", durationMs: 0.12 });
    } else if (JSON.stringify(context.params).includes("rm -rf")) {
      return [...runs, { ...run, outcome: "blocked", durationMs: 0.31, reason: "Ask a person first." }];
    } else runs.push({ ...run, outcome: "ok", durationMs: 0.38, changed: ["params.timeout"] });
  }
  return runs;
}
