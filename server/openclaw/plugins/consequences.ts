import { isDeepStrictEqual } from "node:util";
import { PLUGIN_SLOTS, type PluginSlot } from "@/lib/plugins";
import type { HeldTypedHook } from "@/recorder/openclaw/format";
import { code, codeList, someOf } from "@/server/wording";
import type { Survey } from "../survey";
import { slotHolder } from "./activation";
import { catalogOf, isRecorder, type CatalogPlugin } from "./catalog";
import { missingGrant, predictTyped, whyNotStarted } from "./predict";
import { registrationsOf } from "./registrations";
import { TYPED_HOOKS } from "./typed-table";

const settingsOf = ({ install }: Survey) => install.config.settings;
const unique = (names: string[]) => [...new Set(names)];

function startedIn(survey: Survey): CatalogPlugin[] {
  return catalogOf(survey.install).filter(
    (plugin) => plugin.active && !isRecorder(plugin) && !whyNotStarted(survey.install.config, plugin),
  );
}

/** `held` is what the recorder sees now. Without it, the plugin's code has to do. */
function typedHooksOf(plugin: CatalogPlugin, survey: Survey, held?: HeldTypedHook[]): string[] {
  const hooks =
    held?.filter((it) => it.plugin === plugin.id) ??
    predictTyped(survey.install.config, plugin).filter(({ idle }) => !idle);
  return unique(hooks.map(({ name }) => name));
}

/** Hooks in code heed the master switch, and typed hooks do not. */
function namesOf(plugin: CatalogPlugin, survey: Survey, held?: HeldTypedHook[]): string[] {
  const known = survey.hooks.filter(({ folder }) => folder.inCode && folder.root.pluginId === plugin.id);
  const inCode =
    known.length > 0
      ? known.map(({ folder }) => folder.name)
      : registrationsOf(plugin).inCode.flatMap(({ name }) => name ?? []);
  return [
    ...(survey.install.selection.mode === "master-off" ? [] : unique(inCode)),
    ...typedHooksOf(plugin, survey, held).map((name) => `${plugin.id} › ${name}`),
  ];
}

function slotNotes(before: Survey, after: Survey): string[] {
  return (Object.keys(PLUGIN_SLOTS) as PluginSlot[]).flatMap((slot) => {
    const [old, next] = [before, after].map(
      (it) =>
        catalogOf(it.install).find(({ id, active }) => active && id === slotHolder(settingsOf(it), slot))?.id,
    );
    const name = `The ${PLUGIN_SLOTS[slot]} slot`;
    if (old === next) return [];
    if (!next) return [`${name} is left with no plugin.`];
    return [old ? `${name} passes from ${code(old)} to ${code(next)}.` : `${name} goes to ${code(next)}.`];
  });
}

function guardNotes(plugin: CatalogPlugin, before: Survey, held?: HeldTypedHook[]): string[] {
  const guards = typedHooksOf(plugin, before, held).filter((name) =>
    TYPED_HOOKS.get(name)?.can.includes("block"),
  );
  return guards.length > 0
    ? [`Whatever ${code(plugin.id)} blocks in ${codeList(guards)} will be let through.`]
    : [];
}

/** A gateway misses a selected hook only in a folder that it still scans, and it scans none of this plugin's. */
function stillSelected({ id }: CatalogPlugin, after: Survey): string[] {
  const names = after.hooks
    .filter(
      ({ folder, meantToRun }) =>
        meantToRun && folder.root.pluginId === id && folder.skip?.why === "plugin-off",
    )
    .map(({ folder }) => folder.name);
  return names.length > 0
    ? [
        `The config still asks for ${someOf(names, "hook")}, which Hooks will show as not found. That holds up no reload.`,
      ]
    : [];
}

/** The hooks that a plugin brings and that do not come with it. */
function leftOut(plugin: CatalogPlugin, after: Survey): string[] {
  const own = after.hooks.filter(({ folder }) => folder.root.pluginId === plugin.id && !folder.inCode);
  const unselected = own.filter(({ on, standing }) => !on && standing.is === "found").map(({ id }) => id);
  const shadowed = own.filter(({ standing }) => standing.is === "shadowed").map(({ folder }) => folder.name);
  const typed = unique(registrationsOf(plugin).typed.map(({ name }) => name));
  const ungranted = typed.filter((name) => missingGrant(after.install.config, plugin, name));
  return [
    unselected.length > 0 &&
      `It brings ${someOf(unselected, "hook")}, which you still have to turn on under Hooks.`,
    shadowed.length > 0 &&
      `It brings ${someOf(shadowed, "hook")}, which another folder of the same name overrides.`,
    ungranted.length > 0 &&
      `OpenClaw will drop its ${codeList(ungranted)}, for want of a grant in its entry's \`hooks\`.`,
    whyNotStarted(after.install.config, plugin) === "no-activation" &&
      `The gateway will not start ${code(plugin.id)}, since its manifest has no \`activation\`.`,
  ].filter((note) => note !== false);
}

/** What a change does through plugins, beyond the folder hooks that comparing two surveys shows. */
export function pluginConsequences(before: Survey, after: Survey, held?: HeldTypedHook[]) {
  if (isDeepStrictEqual(settingsOf(before).plugins, settingsOf(after).plugins))
    return { starts: [], stops: [], notes: [] };

  const lacking = (these: CatalogPlugin[], those: CatalogPlugin[]) =>
    these.filter(({ dir }) => !those.some((other) => other.dir === dir));
  const activeIn = ({ install }: Survey) => catalogOf(install).filter((it) => it.active && !isRecorder(it));
  const [old, next] = [startedIn(before), startedIn(after)];
  // OpenClaw starts some plugins unasked. The recorder gives those away, and only a new rule against them stops them.
  const unasked = lacking(catalogOf(before.install), old).filter(
    (plugin) =>
      !isRecorder(plugin) &&
      held?.some((it) => it.plugin === plugin.id) &&
      catalogOf(after.install).some(
        ({ id, enabled, cause }) => id === plugin.id && !enabled && cause !== plugin.cause,
      ),
  );
  const [started, stopped] = [lacking(next, old), [...lacking(old, next), ...unasked]];
  const isPredicted = [...started, ...(held ? [] : stopped)].some(({ format }) => format === "native");
  return {
    starts: started.flatMap((plugin) => namesOf(plugin, after)),
    stops: stopped.flatMap((plugin) => namesOf(plugin, before, held)),
    notes: [
      ...stopped.flatMap((plugin) => guardNotes(plugin, before, held)),
      ...stopped.flatMap((plugin) => stillSelected(plugin, after)),
      ...slotNotes(before, after),
      ...lacking(activeIn(after), activeIn(before)).flatMap((plugin) => leftOut(plugin, after)),
      ...stopped.flatMap(({ channels }) =>
        channels.length > 0
          ? [`No message comes or goes on ${codeList(channels)} any more, so no hook hears one.`]
          : [],
      ),
      ...(isPredicted
        ? ["Hooks in code are read from the plugin's source, so it may have more or fewer."]
        : []),
    ],
  };
}
