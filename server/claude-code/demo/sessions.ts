import path from "node:path";
import { subjectOf } from "@/lib/claude-code/matcher";
import type { Json } from "@/lib/settings";
import type { SeenRun, Sighting } from "@/server/timeline/sighting";
import type { Entry } from "../model";
import type { Survey } from "../survey";
import { keptOf } from "../timeline/payload";
import { SOURCE } from "../timeline/row";
import { judgeFilters } from "../would-run";

type Fields = Record<string, Json>;
type Step = [event: string, fields: Fields];

const STEP_GAP_MS = 9000;
const MINUTE_MS = 60_000;
const FORCE_PUSH = "git push --force origin main";

const call = (tool_name: string, tool_input: Fields): Step[] => [
  ["PreToolUse", { tool_name, tool_input }],
  ["PostToolUse", { tool_name, tool_input }],
];

const turn = (prompt: string, ...calls: Step[][]): Step[] => [
  ["UserPromptSubmit", { prompt }],
  ...calls.flat(),
  ["Stop", { stop_hook_active: false }],
];

const SESSIONS: { id: string; minutesAgo: number; steps: Step[] }[] = [
  {
    id: "3f6c1d0e-8a41-4b7e-9c52-71d0b6a4e915",
    minutesAgo: 95,
    steps: [
      ["SessionStart", { source: "startup" }],
      ...turn(
        "Round the cart's total to cents",
        call("Read", { file_path: "src/cart.ts" }),
        call("Edit", { file_path: "src/cart.ts" }),
        call("Bash", { command: "npm test" }),
      ),
      ["Notification", { notification_type: "idle_prompt", message: "Claude is waiting for your input" }],
      ["SessionEnd", { reason: "prompt_input_exit" }],
    ],
  },
  {
    id: "b92e47aa-05d3-4f18-a6c0-2c8e93f7d461",
    minutesAgo: 6,
    steps: [
      ["SessionStart", { source: "resume" }],
      ...turn(
        "Add a test for empty carts",
        call("Write", { file_path: "src/cart.test.ts" }),
        call("Bash", { command: "npm test" }),
      ),
      ...turn(
        "Squash that and push",
        [["PreToolUse", { tool_name: "Bash", tool_input: { command: FORCE_PUSH } }]],
        call("Bash", { command: "git push origin HEAD:cart-total" }),
      ),
    ],
  },
];

/** As a transcript would tell it: a hook that succeeds in silence leaves no record, and is only expected. */
function runOf({ id: hook, event, command }: Entry, willLoad: boolean, input: string): SeenRun {
  if (!willLoad)
    return {
      hook,
      outcome: "error",
      durationMs: 4,
      exitCode: 127,
      error: "Exit code 127: format.sh: not found",
    };
  if (command.includes("no-force-push") && input.includes(FORCE_PUSH))
    return { hook, outcome: "blocked", reason: "Force pushes are not allowed. Push a new commit instead." };
  if (event === "SessionStart") return { hook, outcome: "ok", durationMs: 21, exitCode: 0 };
  return event === "Stop" ? { hook, outcome: "ok", durationMs: 1240 } : { hook, outcome: "expected" };
}

/** The demo has no Claude Code. These are the rows that two sessions would have left. */
export function sampleSightings({ install, hooks }: Survey): Sighting[] {
  const { project, paths, mask } = install;
  return SESSIONS.flatMap(({ id, minutesAgo, steps }) =>
    steps.map(([event, fields], index): Sighting => {
      const transcript_path = path.join(paths.transcriptsDir, "shop", `${id}.jsonl`);
      const payload = { session_id: id, transcript_path, cwd: project, hook_event_name: event, ...fields };
      const due = hooks.filter(
        ({ entry }) => entry.event === event && judgeFilters(entry, payload, install).runs === "yes",
      );
      const channel = subjectOf(event, payload);
      return {
        source: SOURCE,
        time: Date.now() - minutesAgo * MINUTE_MS + index * STEP_GAP_MS,
        moment: "start",
        kind: "event",
        event,
        sessionKey: id,
        session: { agent: project, channel: null, account: null, kind: "main", peer: null, thread: null },
        ...(channel && { channel }),
        serial: { life: id, number: index, version: 1 },
        runs: due.map(({ entry, willLoad }) => runOf(entry, willLoad, JSON.stringify(fields))),
        ...keptOf(payload, false, mask),
      };
    }),
  );
}
