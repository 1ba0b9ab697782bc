import { isDeepStrictEqual } from "node:util";
import { FIELD_NAME } from "../context";
import type { RecordedRun } from "../format";
import { isObject } from "../internals";
import { own } from "./fields";
import type { Kind } from "./kinds";

type Verdict = Pick<RecordedRun, "outcome" | "reason" | "changed">;

/** An answer replaces these, or with `params` some of their members. The members that differ are named. */
const COMPARED = ["params", "message", "payload"];
const INVALID = "Its answer is no valid decision, which OpenClaw takes for a block.";

const text = (value: unknown) => (typeof value === "string" && value ? value : undefined);
const named = (key: string) => (FIELD_NAME.test(key) ? key : "*");

/** What OpenClaw makes of a handler's answer. `before` gives a field as the handler found it. */
export function verdictOn(
  name: string,
  { block, fields = [] }: Kind,
  answer: unknown,
  before: (field: string) => unknown,
): Verdict {
  if (name === "before_agent_run") return gateVerdict(answer);
  if (!isObject(answer)) return { outcome: "ok" };
  if (block && own(answer, block[0]) === true) {
    return { outcome: "blocked", reason: block[1] && text(own(answer, block[1])) };
  }
  const changed = fields.includes("*")
    ? Object.keys(answer).map(named)
    : fields.flatMap((field) => changesIn(field, own(answer, field), before));
  return changed.length > 0 ? { outcome: "ok", changed: [...new Set(changed)] } : { outcome: "ok" };
}

function changesIn(field: string, after: unknown, before: (field: string) => unknown): string[] {
  if (after === undefined || after === null || after === false) return [];
  if (field === "action" && after === "continue") return [];
  if (field === "content") return after === before(field) ? [] : [field];
  if (!COMPARED.includes(field)) return after === "" ? [] : [field];

  const was = before(field);
  if (!isObject(after)) return [];
  // OpenClaw lays new `params` over the old, so one that is left out stays.
  const keys = [...Object.keys(after), ...(field !== "params" && isObject(was) ? Object.keys(was) : [])];
  return [...new Set(keys)]
    .filter((key) => !isDeepStrictEqual(own(after, key), own(was, key)))
    .map((key) => `${field}.${named(key)}`);
}

/** A gate's `reason` is the plugin's private note. Its `message` is what the user is told. */
function gateVerdict(answer: unknown): Verdict {
  const outcome = own(answer, "outcome");
  const passes = outcome === "pass" && isObject(answer) && Object.keys(answer).length === 1;
  if (answer === undefined || passes) return { outcome: "ok" };
  return { outcome: "blocked", reason: outcome === "block" ? text(own(answer, "message")) : INVALID };
}
