import { subjectOf } from "@/lib/claude-code/matcher";
import type { Sighting } from "@/server/timeline/sighting";
import { mapFields } from "@/server/workbench/json-text";
import type { Install } from "../model";
import { recordsText } from "../recorder/places";
import { keptOf, textsIn } from "../timeline/payload";
import { runOf } from "../timeline/result";
import type { Finding } from "./run";
import type { Fields } from "./sample-tools";

/** A test run as the timeline keeps it: no more of its input and output than the recorder would keep. */
export function testSighting(install: Install, given: Fields, finding: Finding, time: number): Sighting {
  const { mask, project, paths } = install;
  const { hook, event, outcome, durationMs, exitCode, error, effect, output } = finding;
  const input = mapFields(given, mask);
  const recordText = recordsText(paths, time);
  const session = typeof input.session_id === "string" ? input.session_id.slice(0, 200) : "test";
  const printed = (stream: string) =>
    output.chunks.flatMap((it) => (it.stream === stream ? it.text : [])).join("");
  const result = {
    outcome,
    durationMs: durationMs ?? undefined,
    exitCode: exitCode ?? undefined,
    stdout: printed("stdout"),
    stderr: printed("stderr"),
    said: error ?? (outcome === "blocked" ? (effect?.reason ?? undefined) : undefined),
  };
  return {
    source: "test run",
    time,
    moment: "start",
    kind: "test",
    event,
    sessionKey: session,
    session: { agent: project, channel: null, account: null, kind: null, peer: null, thread: null },
    channel: subjectOf(event, input)?.slice(0, 200),
    runs: [
      { hook, startMs: 0, ...runOf(result, { recordText, mask, project, inputTexts: () => textsIn(input) }) },
    ],
    ...keptOf({ session_id: session, ...input, hook_event_name: event }, recordText, mask),
  };
}
