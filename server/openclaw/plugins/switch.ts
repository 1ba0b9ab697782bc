import { refuse } from "@/server/errors";
import { code, codeList, didYouMean } from "@/server/wording";
import type { Assignment } from "../config/assign";
import { ALLOW_KEY, RESERVED_ANYWHERE } from "../config/keys";
import { showKey } from "../config/tree";
import type { Draft } from "../intents/draft";
import type { Editor } from "../intents/edit";
import { writtenList } from "../recorder/uninstall";
import { allowlistOf, entryKeysOf, entryValue, isId, slotHolder } from "./activation";
import { catalogOf, isRecorder, RECORDER_LOCK, type CatalogPlugin } from "./catalog";
import { whyFixed } from "./state";

const DENY_KEY = ["plugins", "deny"];

/** Whatever else stands between a plugin and loading, each with a word on it. */
function clearances(draft: Draft, { id, slots }: CatalogPlugin): (Assignment & { note?: string })[] {
  const { settings } = draft.config;
  const denied = settings.plugins?.deny ?? [];
  const allowed = allowlistOf(settings);
  return [
    denied.some(isId(id)) && {
      keys: DENY_KEY,
      value: writtenList(draft, DENY_KEY).filter((_, index) => !isId(id)(denied[index] ?? "")),
      note: `This takes ${code(id)} off \`plugins.deny\`, where somebody may have put it for a reason.`,
    },
    allowed.length > 0 &&
      !allowed.some(isId(id)) && {
        keys: ALLOW_KEY,
        value: [...writtenList(draft, ALLOW_KEY), id],
        note: `\`plugins.allow\` admits only the plugins that it lists, so ${code(id)} is added to it.`,
      },
    ...slots
      .filter((slot) => slotHolder(settings, slot) !== id)
      .map((slot) => ({ keys: ["plugins", "slots", slot], value: id })),
  ].filter((step) => step !== false);
}

export const editPlugin: Editor<"plugin"> = ({ id, on }, { draft, before }) => {
  const catalog = catalogOf(before.install);
  const { settings } = draft.config;
  const ids = catalog.map((plugin) => plugin.id);
  const plugin =
    catalog.find((it) => it.id === id) ??
    refuse(`There is no plugin named ${code(id)}.${didYouMean(id, ids)}`);
  const locked = isRecorder(plugin) ? RECORDER_LOCK : on && whyFixed(plugin);
  if (locked) refuse(`${code(id)} cannot be switched. ${locked}`);
  if (RESERVED_ANYWHERE.includes(id)) refuse(`OpenClaw gives the key ${code(id)} a meaning of its own.`);

  const entry = ["plugins", "entries", entryKeysOf(settings, id).at(-1) ?? id];
  const unset = plugin.requiredConfig.filter((key) => entryValue(settings, id, "config", key) === undefined);
  if (on && unset.length > 0) {
    refuse(
      `${code(id)} needs ${codeList(unset)} in ${showKey([...entry, "config"])}, or OpenClaw rejects the whole config. Set that first.`,
    );
  }

  const steps = on ? clearances(draft, plugin) : [];
  draft.assign([{ keys: [...entry, "enabled"], value: on }, ...steps]);
  const brought = before.hooks.filter((hook) => on && hook.on && hook.folder.root.pluginId === id);
  return {
    title: `Turn the plugin ${code(id)} ${on ? "on" : "off"}`,
    hooks: brought.map((hook) => hook.id),
    notes: steps.flatMap(({ note }) => note ?? []),
  };
};
