import { WORKSPACE, type ReplayGap, type TestInput, type TestReplay } from "@/lib/test-run";
import type { Omission, TimelineEvent } from "@/lib/timeline";
import { mapFields } from "@/server/workbench/json-text";
import { FROM_SAMPLE, gap, hooksOfRow, maskedGaps, PLACEHOLDER, STAND_IN } from "@/server/workbench/replay";
import { lookUp } from "../config/tree";
import type { Survey } from "../survey";
import { sampleFor, sampleOf } from "./samples";
import { maskOf } from "./surroundings";

type Context = TestInput["context"];

/** The sources that see a whole context. The others know a field or two. */
const WITNESSES = ["recorder", "test run"];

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
  return gap(path, why, sampled === undefined ? PLACEHOLDER : FROM_SAMPLE);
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
  const agent = row.session?.agent;
  const sample = agent
    ? sampleFor(row.event, agent, survey.install.paths.stateDir)
    : sampleOf(row.event, survey);
  const mask = maskOf(survey.install);
  const context = withWorkspaceNamed(mapFields(row.context, mask));

  const gaps = Object.entries(row.omitted)
    .filter(([path]) => !sample.supplied.some(({ name }) => name === path))
    .map(([path, omission]) => fillOmission(context, sample.input.context, path, omission));
  gaps.push(...maskedGaps(context));
  if (!row.sources.some((source) => WITNESSES.includes(source))) {
    for (const [name, value] of Object.entries(sample.input.context)) {
      if (Object.hasOwn(context, name)) continue;
      context[name] = value;
      gaps.push(gap(name, "unseen", FROM_SAMPLE));
    }
  }

  return {
    ...sample,
    input: { sessionKey: mask(row.sessionKey ?? sample.input.sessionKey), context },
    time: row.time,
    hooks: hooksOfRow(row),
    gaps,
  };
}
