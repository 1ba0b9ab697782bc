import { MASK, type Json } from "@/lib/settings";
import { WORKSPACE, type ReplayGap, type TestInput, type TestReplay } from "@/lib/test-run";
import type { Omission, TimelineEvent } from "@/lib/timeline";
import { refuse } from "@/server/errors";
import { isFailure } from "@/server/timeline/rows";
import { mapFields } from "@/server/workbench/json-text";
import { lookUp } from "../config/tree";
import type { Survey } from "../survey";
import { sampleFor, sampleOf } from "./samples";
import { maskOf } from "./surroundings";

type Context = TestInput["context"];

/** The sources that see a whole context. The others know a field or two. */
const WITNESSES = ["recorder", "test run"];
const STAND_IN = "(not recorded)";

const CAUSES: Record<ReplayGap["why"], string> = {
  text: "Text is recorded only if you opt in.",
  never: "This is never recorded.",
  size: "This was too large to record whole.",
  unseen: "The recorder did not see this event.",
  masked: "A secret in this was masked.",
};

function gap(path: string, why: ReplayGap["why"], filling?: string): ReplayGap {
  return { path, why, filled: filling !== undefined, note: [CAUSES[why], filling].filter(Boolean).join(" ") };
}

const FROM_SAMPLE = "The sample's value stands in.";

function fillOmission(context: Context, sample: Context, path: string, { why, length }: Omission): ReplayGap {
  const keys = path.split(".");
  const parent = lookUp(context, keys.slice(0, -1));
  const key = keys.at(-1) ?? "";
  // A list keeps a null in the place of a member that was left out.
  const isAbsent = typeof parent === "object" && parent !== null && (lookUp(parent, [key]) ?? null) === null;
  if (!isAbsent || why === "size" || key === "__proto__") return gap(path, why);

  // The sample's files are other files, whatever their place in the list.
  const sampled = keys[0] === "bootstrapFiles" ? undefined : lookUp(sample, keys);
  if (sampled === undefined && length === undefined) return gap(path, why);
  Reflect.set(parent, key, sampled ?? STAND_IN);
  return gap(path, why, sampled === undefined ? "A placeholder stands in." : FROM_SAMPLE);
}

function maskedPaths(value: Json, at: string[]): string[] {
  if (typeof value === "string") return value.includes(MASK) ? [at.join(".")] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => maskedPaths(member, [...at, key]));
}

/** So that a replay, like a sample, stays out of the real workspace unless that is chosen. */
function withWorkspaceNamed(context: Context): Context {
  const { workspaceDir: dir } = context;
  if (typeof dir !== "string" || dir === "") return context;
  return mapFields(context, (text) =>
    text.startsWith(dir) && /^([\\/]|$)/.test(text.slice(dir.length))
      ? WORKSPACE + text.slice(dir.length)
      : text,
  );
}

export function replayOf(row: TimelineEvent, survey: Survey): TestReplay {
  if (row.kind === "notice") refuse(`\`${row.event}\` is a notice, which no hook listens to.`);
  const agent = row.session?.agent;
  const sample = agent
    ? sampleFor(row.event, agent, survey.install.paths.stateDir)
    : sampleOf(row.event, survey);
  const mask = maskOf(survey.install);
  const context = withWorkspaceNamed(mapFields(row.context, mask));

  const gaps = Object.entries(row.omitted)
    .filter(([path]) => !sample.supplied.some(({ name }) => name === path))
    .map(([path, omission]) => fillOmission(context, sample.input.context, path, omission));
  gaps.push(...maskedPaths(context, []).map((path) => gap(path, "masked")));
  if (!row.sources.some((source) => WITNESSES.includes(source))) {
    for (const [name, value] of Object.entries(sample.input.context)) {
      if (Object.hasOwn(context, name)) continue;
      context[name] = value;
      gaps.push(gap(name, "unseen", FROM_SAMPLE));
    }
  }

  const failedFirst = row.runs.toSorted(
    (a, b) => Number(isFailure(b.outcome)) - Number(isFailure(a.outcome)),
  );
  return {
    ...sample,
    input: { sessionKey: mask(row.sessionKey ?? sample.input.sessionKey), context },
    time: row.time,
    hooks: [...new Set(failedFirst.flatMap(({ hook }) => hook ?? []))],
    gaps,
  };
}
