import type { VariableEdit } from "@/lib/intent";
import type { Json } from "@/lib/settings";
import { setVariable } from "@/server/changes/dotenv";
import { isObject } from "@/server/changes/json5/values";
import { refuse } from "@/server/errors";
import { code, someOf } from "@/server/wording";
import { bootFileOf } from "../bundled/boot-file";
import { writtenValue } from "../config/assign";
import { entryKey, RESERVED_ANYWHERE } from "../config/keys";
import { isBlockedInConfig } from "../env/blocked";
import type { Install } from "../install";
import { optionsOf } from "../settings/hook";
import { findHook } from "../survey";
import type { Draft } from "./draft";
import type { Editor } from "./edit";
import { keepSwitches } from "./keep";
import { refuseMarkers, unmask, unmaskText } from "@/server/changes/unmask";

function keysIn(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return isObject(value) ? Object.entries(value).flatMap(([key, item]) => [key, ...keysIn(item)]) : [];
}

function editOptions(
  draft: Draft,
  install: Install,
  key: string,
  set: Record<string, Json>,
  remove: string[],
) {
  const own = [...Object.keys(set), ...remove].find((option) => option === "enabled" || option === "env");
  if (own) refuse(`${code(own)} is not an option. Use the hook's switch, or its variables.`);
  const reserved = keysIn(set).find((it) => RESERVED_ANYWHERE.includes(it));
  if (reserved) refuse(`OpenClaw gives the key ${code(reserved)} a meaning of its own. Choose another name.`);

  const { stored, shown } = optionsOf(key, install);
  draft.assign([
    ...remove.map((option) => ({ keys: entryKey(key, option), value: undefined })),
    ...Object.entries(set).map(([option, value]) => ({
      keys: entryKey(key, option),
      value: unmask(value, stored[option], shown[option], code(option)),
    })),
  ]);
}

/** `envKey` is where the entry's own variables are in the config. */
export function editVariable(
  draft: Draft,
  { paths }: Install,
  envKey: string[],
  { name, place, value }: VariableEdit,
) {
  if (value !== null) refuseMarkers(value, `The value of ${code(name)}`);
  if (place === "dotenv") {
    if (value && /^\$\{\w+\}$/.test(value))
      refuse(`A \`.env\` file does not resolve references. Give ${code(name)} the value itself.`);
    const text = draft.read(paths.dotenvFile);
    if (text !== null || value !== null) draft.write(paths.dotenvFile, setVariable(text ?? "", name, value));
    return;
  }
  if (place === "vars" && value !== null && isBlockedInConfig(name, draft.config.followed.rules)) {
    refuse(`OpenClaw does not take ${code(name)} from \`env.vars\`. Put it in the state folder's \`.env\`.`);
  }
  const parent = place === "vars" ? ["env", "vars"] : envKey;
  const siblings = writtenValue(draft.config, parent);
  const isLast = value === null && isObject(siblings) && Object.keys(siblings).join() === name;
  draft.assign([{ keys: isLast ? parent : [...parent, name], value: value ?? undefined }]);
}

export const editSettings: Editor<"settings"> = (
  { id, set, remove, variables, bootFiles },
  { draft, before },
) => {
  const { install } = before;
  const hook = findHook(before, id);
  editOptions(draft, install, hook.folder.key, set, remove);
  for (const variable of variables) editVariable(draft, install, entryKey(hook.folder.key, "env"), variable);
  for (const [agent, text] of Object.entries(bootFiles)) {
    const file = bootFileOf(install, agent);
    draft.write(file, unmaskText(text, draft.read(file) ?? "", install.mask, "A line of `BOOT.md`"));
  }
  keepSwitches(draft, before);
  const changed = [
    ...Object.keys(set),
    ...remove,
    ...variables.map(({ name }) => name),
    ...Object.keys(bootFiles).map(() => "BOOT.md"),
  ];
  return {
    title: `Change ${someOf([...new Set(changed)], "setting") || "nothing"} of ${code(hook.folder.name)}`,
    hooks: [hook.id],
  };
};
