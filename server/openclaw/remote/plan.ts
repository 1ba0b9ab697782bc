import type { CheckedIntent } from "@/lib/intent";
import { previewOf, type ChangePlan } from "@/server/changes/plan";
import type { ChangeRecord } from "@/server/changes/record";
import { changeToUndo } from "@/server/changes/undo";
import { Failure, refuse } from "@/server/errors";
import { code, counted } from "@/server/wording";
import { afterFlips, planFlips } from "../intents/flips";
import { isOn, select, type SelectionInput } from "../selection";
import { unmetRequirements } from "./problems";
import { whyLocked } from "./report";
import type { RemoteHook, Sight } from "./sight";
import { parseSwitches, patchBetween, printSwitches, type Switches } from "./switches";

export type RemotePlan = ChangePlan & { from: Switches; to: Switches };

interface Edit {
  title: string;
  hooks: string[];
  to: SelectionInput;
  undoes: number | null;
}

const DROPS_COMMENTS = "The gateway rewrites its config file to save this, and drops every comment in it.";
const UNCHECKED =
  "A handler on another machine cannot be checked first. If the gateway refuses the change, Hookscope puts the switches back.";

function findHook({ hooks, input }: Sight, id: string): RemoteHook {
  const hook = hooks.find(({ name }) => name === id);
  if (!hook) throw new Failure("not-found", `The gateway lists no hook named ${code(id)}.`);
  const locked = whyLocked(hook, select(input));
  return locked ? refuse(`${code(id)} cannot be switched. ${locked}`) : hook;
}

/** Moves each of these switches, and no other. */
function moved(sight: Sight, positions: [id: string, on: boolean][]): SelectionInput {
  return positions.reduce((input, [id, on]) => {
    const hook = findHook(sight, id);
    const others = sight.hooks.filter((it) => it !== hook);
    const flips = planFlips(input, hook, others, on);
    return afterFlips(
      input,
      flips ?? refuse(`No setting turns ${code(id)} off. Disable its plugin instead.`),
    );
  }, sight.input);
}

function editSwitches(sight: Sight, { ids, on }: { ids: string[]; on: boolean }): Edit {
  const hooks = [...new Set(ids)];
  const subject = hooks.length === 1 ? code(hooks[0] ?? "") : counted(hooks.length, "hook");
  const positions = hooks.map((id): [string, boolean] => [id, on]);
  return { title: `Turn ${subject} ${on ? "on" : "off"}`, hooks, to: moved(sight, positions), undoes: null };
}

/** Exact while no switch has moved since. Otherwise it moves back the hooks that the change moved. */
function editBack(sight: Sight, records: ChangeRecord[], id: number): Edit {
  const { change, title } = changeToUndo(records, id);
  const [before, after] = [change.edits[0]?.before, change.edits[0]?.after].map((it) =>
    parseSwitches(it ?? ""),
  );
  const keepsOptions = [...sight.config.withOptions].every((key) => before?.entries.has(key));
  const isExact = after && keepsOptions && patchBetween(sight.input, after) === null;
  const to = isExact ? { ...sight.input, ...before } : moved(sight, Object.entries(change.wasOn));
  return { title, hooks: change.hooks, to, undoes: id };
}

function editFor(intent: CheckedIntent, sight: Sight, records: ChangeRecord[]): Edit {
  if (intent.kind === "switch") return editSwitches(sight, intent);
  if (intent.kind === "undo") return editBack(sight, records, intent.change);
  refuse("On a remote gateway only switches can be changed. For the rest, run Hookscope on its machine.");
}

export function planRemote(intent: CheckedIntent, sight: Sight, records: ChangeRecord[]): RemotePlan {
  const { input: from, config } = sight;
  const { title, hooks, to, undoes } = editFor(intent, sight, records);
  const [before, after] = [select(from), select(to)];
  const moving = sight.hooks.filter((hook) => isOn(before, hook) !== isOn(after, hook));
  const able = moving.filter(({ listing }) => unmetRequirements(listing).length === 0);
  const namesOf = (some: RemoteHook[]) => some.map(({ name }) => name);
  const blocked = moving.filter((hook) => !able.includes(hook) && isOn(after, hook));

  const edit = { path: config.path, before: printSwitches(from), after: printSwitches(to) };
  const edits = patchBetween(from, to) ? [edit] : [];
  const preview = previewOf(edits, (_file, text) => text, {
    title,
    starts: namesOf(able.filter((hook) => isOn(after, hook))),
    stops: namesOf(able.filter((hook) => isOn(before, hook))),
    others: namesOf(able).filter((name) => !hooks.includes(name)),
    restart: "none",
    warnings: [
      DROPS_COMMENTS,
      ...blocked.map(({ name }) => `${code(name)} will not load until its requirements are met.`),
    ],
    notes: [UNCHECKED, "The diff shows the switches alone, not the lines of the gateway's file."],
  });
  const wasOn = Object.fromEntries(moving.map((hook) => [hook.name, isOn(before, hook)]));
  return { preview, edits, hooks, wasOn, triggers: ["config"], undoes, from, to };
}
