import { COMMON_INPUT, EVENTS, STAGES, type EventFacts } from "@/lib/claude-code/events";
import {
  seenOf,
  type EventExplanation,
  type EventMap,
  type Listener,
  type MappedEvent,
} from "@/lib/event-map";
import type { Hook } from "@/lib/hook";
import type { EventCount } from "@/lib/runs";
import type { Json } from "@/lib/settings";
import type { TimelineEvent } from "@/lib/timeline";
import { codeList } from "@/server/wording";
import type { Survey } from "./survey";
import { sampleOf } from "./test-run/samples";
import { whyIdle, wouldRun } from "./would-run";

const COMMON_STAGE = "The five common events";
const MAX_EXAMPLES = 6;
const MAX_EXAMPLE_LENGTH = 80;

const FIELD_NOTES: Partial<Record<string, string>> = {
  session_id: "The session's id.",
  transcript_path: "The conversation so far, as JSON lines.",
  cwd: "The session's working folder, which `cd` changes.",
  hook_event_name: "The event's name.",
  tool_input: "The tool's arguments, such as `command` or `file_path`.",
  tool_response: "The tool's result. Its shape differs by tool.",
  tool_use_id: "The same for every event of one call.",
  stop_hook_active: "True when a hook has already made Claude go on. Check it, or the hook loops.",
};

function matcherText({ matches }: EventFacts): string {
  if (!matches) return "It has none: a `matcher` is ignored, and every hook runs.";
  const { label, values, open } = matches;
  const examples = codeList(values.slice(0, MAX_EXAMPLES), "or");
  return `It is compared with the ${label}${examples && `${open ? ", such as" : ":"} ${examples}`}. Case counts.`;
}

function caveatsOf({ types, timeout, takesIf, stdoutToModel, exit2Blocks, name }: EventFacts): string[] {
  return [
    `It takes ${codeList(types)} hooks.`,
    `A command gets ${timeout} s, unless it sets \`timeout\`.`,
    takesIf
      ? "`if` can narrow a hook to certain calls, as in `Bash(git *)`."
      : "A hook with `if` never runs on it.",
    stdoutToModel && "Claude reads what a hook prints, if it exits with 0.",
    exit2Blocks && !name.startsWith("Worktree") && "Exit code 1 does not block.",
    name === "WorktreeCreate" && "The recorder stays off it, since any hook on it replaces git's own work.",
  ].flatMap((caveat) => caveat || []);
}

function fieldOf(name: string, sample: Json | undefined): MappedEvent["fields"][number] {
  const example = JSON.stringify(sample ?? "");
  const fits = typeof sample === "string" && example.length <= MAX_EXAMPLE_LENGTH;
  return {
    name,
    type: Array.isArray(sample) ? "array" : typeof (sample ?? ""),
    note: FIELD_NOTES[name] ?? (fits ? `Such as \`${example}\`.` : ""),
  };
}

/** `described` are the report's hooks, for their verdicts. */
export function mapEvents(
  survey: Survey,
  described: Pick<Hook, "id" | "verdict">[],
  counts: EventCount[],
): EventMap {
  const verdicts = new Map(described.map(({ id, verdict }) => [id, verdict]));
  const listenersOf = (event: string): Listener[] =>
    survey.hooks
      .filter(({ entry }) => entry.event === event)
      .sort((a, b) => Number(b.willLoad) - Number(a.willLoad))
      .map((hook) => {
        const { id, name } = hook.entry;
        return { id, name, verdict: verdicts.get(id) ?? null, idle: whyIdle(hook) };
      });

  const events = EVENTS.toSorted((a, b) => Number(b.common) - Number(a.common)).map((facts): MappedEvent => {
    const { name, matches, canBlock } = facts;
    const sample = sampleOf(name, survey.install).input.context;
    return {
      name,
      stage: facts.common ? COMMON_STAGE : STAGES[facts.stage],
      when: facts.when.replace(/\.$/, ""),
      traits: [...(matches ? [`matches ${matches.label}`] : []), ...(canBlock ? ["can block"] : [])],
      about: [
        { title: "Matcher", text: matcherText(facts) },
        { title: canBlock ? "It can block" : "It cannot block", text: `On exit code 2: ${facts.exit2}` },
      ],
      caveats: caveatsOf(facts),
      fields: [...facts.fields, ...COMMON_INPUT].map((field) => fieldOf(field, sample[field])),
      listeners: listenersOf(name),
      seen: seenOf(counts, name),
      needsRecorder: name !== "WorktreeCreate",
      gaps: [],
    };
  });
  return { events, order: null, sharesChannels: false };
}

/** The settings are of now and the row is of then, so each reason says so. */
export function explainEvent(survey: Survey, row: TimelineEvent): EventExplanation {
  const ran = new Set(row.runs.map(({ hook }) => hook));
  // Projects share one timeline, and another project's own hooks are not in this survey.
  const isHere = (row.session?.agent ?? survey.install.project) === survey.install.project;
  const hooks = survey.hooks.filter(
    ({ entry: { scope } }) => isHere || scope === "user" || scope === "managed",
  );
  const candidates = row.kind === "event" ? wouldRun({ ...survey, hooks }, row.event, row.context) : [];
  return {
    replies: null,
    idle: candidates
      .filter(({ id, runs }) => runs === "no" && !ran.has(id))
      .map(({ id, name, reason }) => ({ id, name, reason: `As of now: ${reason}` })),
  };
}
