import type { Json } from "@/lib/settings";
import type { ReplayGap, TestReplay } from "@/lib/test-run";
import type { Omission, TimelineEvent } from "@/lib/timeline";
import { stat } from "@/server/files";
import { mapFields } from "@/server/workbench/json-text";
import { FROM_SAMPLE, gap, hooksOfRow, maskedGaps, PLACEHOLDER, STAND_IN } from "@/server/workbench/replay";
import type { Install } from "../model";
import { IDS } from "../timeline/payload";
import { valueAt } from "./fill-in";
import { sampleOf } from "./samples";

function fill(context: Json, sample: Json, path: string, { why, length }: Omission): ReplayGap {
  const cut = path.lastIndexOf(".");
  const parent = cut < 0 ? context : valueAt(context, path.slice(0, cut));
  const key = path.slice(cut + 1);
  const sampled = valueAt(sample, path);
  // A list keeps a null in the place of a member that was left out.
  const isAbsent = typeof parent === "object" && parent !== null && (valueAt(context, path) ?? null) === null;
  if (!isAbsent || key === "__proto__" || (sampled === undefined && length === undefined))
    return gap(path, why);
  Reflect.set(parent, key, sampled ?? STAND_IN);
  return gap(path, why, sampled === undefined ? PLACEHOLDER : FROM_SAMPLE);
}

export function replayOf(row: TimelineEvent, install: Install): TestReplay {
  const ids = Object.entries(row.context).filter(([field]) => IDS.test(field));
  const context = { ...mapFields(row.context, install.mask), ...Object.fromEntries(ids) };
  const tool = typeof context.tool_name === "string" ? context.tool_name : undefined;
  const sample = sampleOf(row.event, install, { matcher: tool, handler: {} });
  // The run adds the sample transcript where the input has none.
  const { transcript_path: transcript } = context;
  if (typeof transcript === "string" && !stat(transcript)) delete context.transcript_path;
  const gaps = [
    ...Object.entries(row.omitted).map(([path, omission]) =>
      fill(context, sample.input.context, path, omission),
    ),
    ...maskedGaps(context),
  ];
  // An input that was cut at the spool's limit ends early.
  if (tool && !("tool_input" in context) && sample.input.context.tool_input) {
    context.tool_input = sample.input.context.tool_input;
    gaps.push(gap("tool_input", "size", FROM_SAMPLE));
  }
  return { ...sample, input: { sessionKey: "", context }, time: row.time, hooks: hooksOfRow(row), gaps };
}
