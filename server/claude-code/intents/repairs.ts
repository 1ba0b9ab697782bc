import { isEventName } from "@/lib/claude-code/events";
import { setValue, type JsonValue } from "@/server/changes/json5/edit";
import { removeKey } from "@/server/changes/json5/remove";
import { renameKey } from "@/server/changes/json5/rename";
import { toStrictJson } from "@/server/changes/json5/strict";
import { isObject, keysOf, memberOf, valueAt } from "@/server/changes/json5/values";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { looksLikeHandler } from "../read/handler";
import type { Editor } from "./edit";
import { isStray } from "./hook-ref";
import { hooksIn, settingsIn } from "./hooks-in";
import { ownFile } from "./own";
import { withHook, withoutHooks } from "./settings-text";

const asList = (value: JsonValue) => (Array.isArray(value) ? value : [value]);

function asHandler(value: JsonValue): JsonValue {
  if (typeof value === "string") return { type: "command", command: value };
  return isObject(value) && "command" in value && !("type" in value) ? { type: "command", ...value } : value;
}

function asGroup(value: JsonValue): JsonValue {
  if (typeof value === "string") return { hooks: [asHandler(value)] };
  if (!isObject(value)) return value;
  if (value.hooks) return { ...value, hooks: asList(value.hooks).map(asHandler) };
  const { matcher, ...handler } = value;
  return looksLikeHandler(value)
    ? { ...(matcher !== undefined && { matcher }), hooks: [asHandler(handler)] }
    : value;
}

function wrapHandlers(text: string): string {
  const events = memberOf(settingsIn(text), "hooks");
  return keysOf(events)
    .filter(isEventName)
    .reduce((edited, event) => {
      const groups = memberOf(events, event);
      return groups ? setValue(edited, ["hooks", event], asList(groups).map(asGroup)) : edited;
    }, text);
}

export const editRepairFile: Editor<"repair-file"> = ({ file, repair }, { draft, before: { install } }) => {
  const name = showPath(install.host, ownFile(install, file).path);
  switch (repair) {
    case "strict-json":
      draft.editText(file, (text) => text && toStrictJson(text));
      return { title: `Make ${name} plain JSON` };
    case "wrap-handlers":
      draft.editText(file, wrapHandlers);
      return { title: `Add the missing lists to ${name}` };
    case "park-stashed":
      draft.park(install.hooks.filter((hook) => hook.file === file && isStray(hook)));
      return {
        title: `Park the unused hooks of ${name}`,
        notes: ["They are listed as off, and each one's switch puts it in place."],
      };
    case "enable-hooks":
      draft.editText(file, (text) => removeKey(text, ["disableAllHooks"]));
      return { title: `Take \`disableAllHooks\` out of ${name}` };
  }
};

export const editRenameEvent: Editor<"rename-event"> = ({ file, from, to }, { draft, before }) => {
  if (!isEventName(to)) refuse(`\`${to}\` is not an event.`);
  draft.editText(ownFile(before.install, file).path, (text) => {
    if (valueAt(settingsIn(text), ["hooks", to]) === undefined) return renameKey(text, ["hooks", from], to);
    const moving = hooksIn(text).filter(({ event }) => event === from && from !== to);
    const added = moving.reduce((edited, hook) => withHook(edited, { ...hook, event: to }), text);
    return withoutHooks(
      added,
      moving.map(({ path }) => path),
    );
  });
  return { title: `Rename the event \`${from}\` to \`${to}\`` };
};
