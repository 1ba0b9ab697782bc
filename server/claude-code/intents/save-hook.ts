import { EVENT_NAMES, eventFacts } from "@/lib/claude-code/events";
import { fieldsOf, HANDLER_TYPES, isHandlerType, SCOPE_FACTS } from "@/lib/claude-code/handlers";
import { parseMatcher } from "@/lib/claude-code/matcher";
import type { JsonObject } from "@/server/changes/json5/values";
import { refuse } from "@/server/errors";
import { codeList, didYouMean } from "@/server/wording";
import type { Entry } from "../model";
import { handlerFlaw } from "../read/handler";
import { wrap } from "../recorder/trace";
import type { Editor } from "./edit";
import { ownHook } from "./own";
import { plainHandler, withSecrets } from "./secrets";

const KNOWN_FIELDS = new Set(HANDLER_TYPES.flatMap(fieldsOf));

function refuseIfRejected(event: string, matcher: string, handler: JsonObject): void {
  const facts = eventFacts(event) ?? refuse(`\`${event}\` is not an event.${didYouMean(event, EVENT_NAMES)}`);
  if (isHandlerType(handler.type) && !facts.types.includes(handler.type))
    refuse(`${event} takes ${codeList(facts.types)} hooks, and no \`${handler.type}\` hook.`);
  if (parseMatcher(event, matcher).kind === "invalid")
    refuse(
      "The matcher is neither a list of names nor a valid regular expression, so it would match nothing.",
    );
  const flaw = handlerFlaw(handler);
  if (flaw) refuse(`Claude Code would reject this hook, so nothing is written. ${flaw.message}`);
}

/** The wrapper is shell code, so it stays only on a command that the default shell runs. */
export function tracedLike({ traced }: Entry, handler: JsonObject): JsonObject {
  const { type, command, args, shell } = handler;
  const canTrace = type === "command" && typeof command === "string" && !args && shell !== "powershell";
  return traced && canTrace ? { ...handler, command: wrap(command) } : handler;
}

export const editSaveHook: Editor<"save-hook"> = (
  { id, scope, event, matcher, handler },
  { draft, before },
) => {
  const { install } = before;
  if (id === undefined) {
    const plain = withSecrets(handler, {}, install);
    refuseIfRejected(event, matcher, plain);
    draft.addHook(draft.fileOf(scope), { event, matcher, handler: plain });
    return { title: `Add a hook on ${event}` };
  }

  const hook = ownHook(before, id);
  const stored = plainHandler(hook);
  const kept = Object.entries(stored).filter(
    ([key]) => Object.hasOwn(handler, key) || !KNOWN_FIELDS.has(key),
  );
  const plain = { ...Object.fromEntries(kept), ...withSecrets(handler, stored, install) };
  refuseIfRejected(event, matcher, plain);

  // Local settings are read from two places, and a hook stays in the one that it is in.
  const file = scope === hook.scope ? hook.file : draft.fileOf(scope);
  const next = tracedLike(hook, plain);
  draft.patchHook(hook, { file, event, matcher, handler: next });
  const leavesProject =
    scope === "user" &&
    hook.scope !== "user" &&
    /CLAUDE_PROJECT_DIR\}?"?\//.test(JSON.stringify(plain).replaceAll("\\", ""));
  const settings = `${SCOPE_FACTS[scope].label.toLowerCase()} settings`;
  return {
    title: file === hook.file ? `Edit \`${hook.name}\`` : `Move \`${hook.name}\` to the ${settings}`,
    notes: [
      ...(hook.parked ? ["It stays off."] : []),
      ...(hook.traced && next === plain ? ["It is no longer traced, since only shell commands can be."] : []),
    ],
    warnings: leavesProject
      ? [
          "It names a file inside the project, and will now run in every project. Where that file is missing it fails, which can block Claude.",
        ]
      : [],
  };
};
