import { fieldsOf, HANDLER_TYPES, isHandlerType, type HandlerType } from "@/lib/claude-code/handlers";
import type { Problem } from "@/lib/problem";
import { code } from "@/server/wording";
import { distinct, hookFix, patchFix, quote, type HookCheck, type Subject } from "./check";
import { fold, slipFor } from "./spelling";

type Holder = "group" | "handler";

const ALL_FIELDS = distinct(HANDLER_TYPES.flatMap(fieldsOf));

/** Folded. */
const ALIASES = new Map([
  ...["match", "tool", "tools", "toolname", "toolmatcher", "pattern"].map((key) => [key, "matcher"] as const),
  ...["when", "condition"].map((key) => [key, "if"] as const),
  ...["background", "runinbackground"].map((key) => [key, "async"] as const),
  ...["timeoutms", "timeoutsec", "timeoutseconds"].map((key) => [key, "timeout"] as const),
]);

/** Keys that sound as if they did something, each with what does. */
const INVENTED = new Map([
  ["env", "Set variables in the command, or under `env` at the top of the settings."],
  ["cwd", "Begin the command with `cd`."],
  ["workingdirectory", "Begin the command with `cd`."],
  ["blocking", "A hook blocks by exiting with 2."],
  ["continueonerror", "A hook that fails blocks nothing, unless `onFailure` is `block`."],
  ["priority", "Hooks that match run side by side, in no order."],
]);

export const checkMarkedOff: HookCheck = (subject) => {
  const { handler, group, parked } = subject.entry;
  const marked = [handler, group].find(({ enabled, disabled }) => enabled === false || disabled === true);
  if (!marked || parked) return [];
  const mark = marked.enabled === false ? "`enabled: false`" : "`disabled: true`";
  return [
    {
      code: "marked-off",
      severity: "warning",
      summary: `${mark} does nothing: it still runs`,
      message: `Claude Code has no switch for one hook, and ignores ${mark}. To stop this hook, it must leave the file; Hookscope can park it until you want it back.`,
      fix: hookFix(subject, "Really turn it off", { kind: "park-marked" }),
    },
  ];
};

function strayKey(subject: Subject, type: HandlerType, holder: Holder, key: string): Problem[] {
  const { entry } = subject;
  const fields = fieldsOf(type);
  const ignored = { severity: "warning", summary: `${quote(key)} is ignored` } as const;
  const invented = INVENTED.get(fold(key));
  if (invented)
    return [{ ...ignored, code: "unknown-key", message: `A hook has no ${quote(key)}. ${invented}` }];
  if (holder === "handler" && ALL_FIELDS.includes(key) && !ALIASES.has(key)) {
    const message = `${code(key)} means nothing to a hook of type ${code(type)}.`;
    const fix = patchFix(subject, `Remove ${key}`, { remove: [key] });
    return entry.handler[key] === false ? [] : [{ ...ignored, code: "unknown-key", message, fix }];
  }

  // Short fields are a slip away from too many words, such as `id` and `note`.
  const spellable = [...fields, "matcher"].filter((it) => it.length > 4 || fold(it) === fold(key));
  const meant = ALIASES.get(fold(key)) ?? slipFor(key, spellable);
  if (!meant || key.startsWith("_") || fold(key) === "comment") return [];
  const home: Holder = meant === "matcher" ? "group" : "handler";
  const value = entry[holder][key];
  const fits =
    typeof value ===
    ({ timeout: "number", async: "boolean" }[meant] ?? (meant === key ? typeof value : "string"));
  const canMove = !entry[home][meant] && (fits || !ALIASES.has(fold(key)));
  const where = home === "group" ? "on the group, beside `hooks`" : "on the handler, beside `type`";
  const effect = meant === "if" || meant === "matcher" ? ", so it filters nothing" : "";
  const advice = meant === key ? `It belongs ${where}.` : `The key is ${code(meant)}, ${where}.`;
  const label = meant === key ? `Move it to the ${home}` : `Rename to ${meant}`;
  return [
    {
      ...ignored,
      code: meant === key ? "misplaced-key" : "unknown-key",
      message: `Claude Code ignores ${quote(key)} on a ${holder}${effect}. ${advice}${meant === "timeout" ? " It counts seconds." : ""}`,
      fix: canMove
        ? hookFix(subject, label, { kind: "move-key", from: [holder, key], to: [home, meant] })
        : undefined,
    },
  ];
}

function onceIgnored(subject: Subject): Problem[] {
  const { handler, scope } = subject.entry;
  if (handler.once !== true || scope === "skill") return [];
  return [
    {
      code: "once-ignored",
      severity: "warning",
      summary: "`once` does nothing here",
      message:
        "`once` works only in a skill's frontmatter, so this hook runs every time. Use `SessionStart`, or have it leave a mark for each `session_id`.",
      fix: patchFix(subject, "Remove once", { remove: ["once"] }),
    },
  ];
}

/** Other unknown keys are people's notes, and go unremarked. */
export const checkKeys: HookCheck = (subject) => {
  const { type, handler, group, dropped } = subject.entry;
  if (dropped || !isHandlerType(type)) return [];
  const strays = (holder: Holder, keys: string[], known: string[]) =>
    keys.filter((key) => !known.includes(key)).flatMap((key) => strayKey(subject, type, holder, key));
  return [
    ...strays("group", Object.keys(group), ["matcher"]),
    ...strays("handler", Object.keys(handler), fieldsOf(type)),
    ...onceIgnored(subject),
  ];
};
