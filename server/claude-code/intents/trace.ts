import { isEditableScope, SCOPE_FACTS } from "@/lib/claude-code/handlers";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { code } from "@/server/wording";
import type { Entry, Install } from "../model";
import { recordsText, TRACER_SCRIPTS } from "../recorder/places";
import { wrap } from "../recorder/trace";
import { findHook } from "../survey";
import type { Editor } from "./edit";
import { writeScripts } from "./recorder";

/** Why a hook cannot be traced, or null if it can. */
function whyUntraceable({ scope, type, handler, command }: Entry): string | null {
  if (!isEditableScope(scope))
    return `Tracing rewrites a hook's command, and Hookscope does not change ${SCOPE_FACTS[scope].label.toLowerCase()} hooks.`;
  if (type !== "command" || !command) return "Only a hook that runs a command can be traced.";
  if ("args" in handler)
    return "A hook with `args` runs without a shell, and tracing needs one. Write it as one `command` to trace it.";
  if (handler.shell === "powershell") return "Tracing needs a POSIX shell, and this hook runs in PowerShell.";
  return null;
}

/** Claude Code runs equal commands once, and would run a wrapped and a plain one both. A plugin's runs anyway. */
function equalsOf(entry: Entry, { hooks }: Install): Entry[] {
  const keyOf = ({ event, type, command, handler }: Entry) =>
    JSON.stringify([event, type, command, handler.if, handler.args, handler.shell ?? "bash"]);
  return hooks.filter((other) => other !== entry && !other.plugin && keyOf(other) === keyOf(entry));
}

export const editTrace: Editor<"trace"> = ({ id, on }, { draft, before }) => {
  const { install } = before;
  const { entry } = findHook(before, id);
  const obstacle = on || !isEditableScope(entry.scope) ? whyUntraceable(entry) : null;
  if (obstacle) refuse(obstacle);

  const equals = equalsOf(entry, install);
  const own = equals.filter(({ scope }) => isEditableScope(scope));
  if (on) writeScripts(draft, TRACER_SCRIPTS);
  for (const hook of [entry, ...own].filter(({ traced }) => traced !== on)) {
    const handler = { ...hook.handler, command: on ? wrap(hook.command) : hook.command };
    draft.patchHook(hook, { handler });
  }

  const where = ({ file }: Entry) => showPath(install.host, file);
  const together = own.map(
    (it) => `The equal hook in ${where(it)} changes with it, so that the two still run once.`,
  );
  if (!on) return { title: `Stop tracing ${code(entry.name)}`, notes: together };
  const output = recordsText(install.paths) ? "output" : "the length of its output";
  return {
    title: `Trace ${code(entry.name)}`,
    notes: [
      `Each run will show its exact duration, exit code and ${output}. Until Hookscope reads it, its whole input and output wait in the spool.`,
      "Input, output and exit code pass through unchanged, and without Hookscope's files the command simply runs. When it blocks, Claude Code quotes the longer command.",
      ...together,
      ...([entry, ...own].some(({ scope }) => scope === "user")
        ? ["If another project has an equal hook, both will run there until that one is traced too."]
        : ["If someone has an equal hook in settings of their own, both will run for them."]),
    ],
    warnings: equals
      .filter((it) => !own.includes(it))
      .map(
        (it) => `An equal hook in ${where(it)} cannot be traced, so the command will run twice and not once.`,
      ),
  };
};
