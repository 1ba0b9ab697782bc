import { isError } from "@/lib/problem";
import { changePlan, type ChangePlan } from "@/server/changes/plan";
import { Failure } from "@/server/errors";
import { code, codeList } from "@/server/wording";
import { editConfig, fileFor } from "../config/edit";
import { entryKey, MASTER_KEY } from "../config/keys";
import { readConfig } from "../config/read";
import { showKey } from "../config/tree";

import type { GatewayView } from "../gateway/types";
import { setting } from "../host";
import { selectionInput, type Install } from "../install";
import { BUNDLED_NAMES } from "../release";
import { select, type Selectable } from "../selection";
import { survey, type Survey, type SurveyedHook } from "../survey";
import { planFlips } from "./flips";

/** OpenClaw's own modes in which something else manages the config. */
export function whyReadOnly({ config }: Install): string | null {
  const mode = ["OPENCLAW_NIX_MODE", "OPENCLAW_CONFIG_READONLY"].find(
    (name) => setting(config.host, name) === "1",
  );
  return mode
    ? `OpenClaw's config is read-only here, because \`${mode}=1\`. Change it where it is generated.`
    : null;
}

export function whyLocked(
  { folder, standing, meantToRun }: SurveyedHook,
  { selection }: Install,
): string | null {
  const plugin = code(folder.root.pluginId ?? "");
  if (standing.is === "shadowed") return "Another hook holds this name, and the switch with it.";
  if (standing.is === "skipped" && !meantToRun)
    return "OpenClaw does not find this hook, so there is nothing to switch.";
  if (folder.inCode)
    return `The plugin ${plugin} registers this hook in code. Disable the plugin to stop it.`;
  if (folder.root.source === "plugin" && selection.mode === "open" && selection.because !== "master") {
    return `A plugin's hook has no switch while every hook is selected. Disable the plugin ${plugin} to stop it.`;
  }
  return null;
}

function whyBroken({ problems }: SurveyedHook): string {
  const causes =
    /^(handler-|load-failed|frontmatter-|events-misplaced|metadata-key|no-events|no-handler|file-refused)/;
  return problems.find((problem) => causes.test(problem.code))?.message ?? "";
}

/** The bundled hooks, where the package was not found. A change can stop them all the same. */
function unseenHooks({ install, hooks }: Survey): Selectable[] {
  const unseen = install.release.bundledHooksDir ? [] : BUNDLED_NAMES;
  return unseen
    .filter((name) => !hooks.some(({ folder }) => folder.name === name))
    .map((name) => ({ name, key: name, root: { source: "bundled" } }));
}

function refuse(message: string): never {
  throw new Failure("refused", message);
}

function consequences(before: Survey, after: Survey, target: SurveyedHook) {
  const was = new Map(before.hooks.map((hook) => [hook.id, hook]));
  const others = after.hooks.filter(({ id, standing }) => id !== target.id && standing.is === "found");
  const runs = (hook?: SurveyedHook) => hook !== undefined && hook.willLoad !== false;
  const names = (hooks: SurveyedHook[]) => hooks.map(({ folder }) => folder.name);
  const idle = others.filter(
    (hook) => hook.on !== was.get(hook.id)?.on && !runs(hook) && !runs(was.get(hook.id)),
  );

  const result = after.hooks.find(({ id }) => id === target.id);
  const obstacles = result?.on ? result.problems.filter(isError).map(({ message }) => message) : [];
  const blockers = after.hooks
    .filter(({ blocksReload }) => blocksReload)
    .map(
      (hook) =>
        `${code(hook.folder.name)} is on and broken, so a running gateway will refuse this change until that hook is fixed or turned off. ${whyBroken(hook)}`,
    );

  const { selection } = before.install;
  const narrows = selection.mode === "open" && after.install.selection.mode === "allowlist";
  return {
    starts: names(others.filter((hook) => runs(hook) && !runs(was.get(hook.id)))),
    stops: names(others.filter((hook) => !runs(hook) && runs(was.get(hook.id)))),
    warnings: [...obstacles, ...blockers],
    notes: [
      ...(narrows
        ? [
            "Naming one hook turns the config into an allowlist, so the others that are on are named too. A hook that you add later stays off until you turn it on.",
          ]
        : []),
      ...(idle.length > 0
        ? [`The switch of ${codeList(names(idle))} moves too, but other problems keep that from loading.`]
        : []),
    ],
  };
}

/** Plans one click on a hook's switch. What it says will happen is read back from the edited text. */
export function planSwitch(
  before: Survey,
  gateway: GatewayView | null,
  hook: SurveyedHook,
  on: boolean,
): ChangePlan {
  const { install } = before;
  const { config, state } = install;
  const name = code(hook.folder.name);
  const title = `Turn ${name} ${on ? "on" : "off"}`;

  const locked = whyLocked(hook, install);
  if (locked)
    refuse(
      `${name} cannot be switched. ${locked} ${hook.standing.is === "found" ? "" : (hook.problems[0]?.message ?? "")}`.trim(),
    );
  if (on && hook.breaksReload) {
    refuse(
      `${name} cannot be turned on, because it would make the gateway reject every later reload. ${whyBroken(hook)}`,
    );
  }

  const others = before.hooks.filter(
    (other) => other !== hook && (other.standing.is === "found" || other.listed),
  );
  const flips = planFlips(
    selectionInput(config, state),
    hook.folder,
    [...others.map(({ folder }) => folder), ...unseenHooks(before)],
    on,
  );
  if (!flips)
    refuse(`No setting turns ${name} off, since an installed pack selects it. Disable its plugin instead.`);

  const assignments = flips.map(({ entry, enabled }) => ({
    keys: entry === null ? MASTER_KEY : entryKey(entry, "enabled"),
    value: enabled,
  }));
  const edits = editConfig(config, assignments);
  const edited = readConfig(install.host, new Map(edits.map(({ path, after }) => [path, after])));
  const after = survey(
    { ...install, config: edited, selection: select(selectionInput(edited, state)) },
    gateway,
    before.agent?.id,
  );
  if (after.hooks.find(({ id }) => id === hook.id)?.on !== on) {
    refuse(
      `${name} could not be switched without disturbing the config. Set ${showKey(entryKey(hook.folder.key, "enabled"))} by hand.`,
    );
  }

  const steps = assignments.map(({ keys, value }) => ({
    file: fileFor(config, keys),
    description: `Set ${showKey(keys)} to \`${String(value)}\``,
  }));
  return changePlan(edits, { title, steps, ...consequences(before, after, hook) });
}
