// Fixes that move what a hook or its script already holds, so that none of it has to pass through the browser.
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { findHook } from "../survey";
import type { Editor } from "./edit";
import { specOf } from "./hooks-in";
import { ownHook } from "./own";

export const editMoveKey: Editor<"move-key"> = ({ id, from, to }, { draft, before }) => {
  const hook = ownHook(before, id);
  const { group, handler } = specOf(hook);
  const parts = { group: new Map(Object.entries(group)), handler: new Map(Object.entries(handler)) };
  const value = parts[from[0]].get(from[1]);
  if (value === undefined) refuse(`\`${hook.name}\` no longer has \`${from[1]}\`.`);
  parts[from[0]].delete(from[1]);
  parts[to[0]].set(to[1], value);
  draft.patchHook(hook, {
    group: Object.fromEntries(parts.group),
    handler: Object.fromEntries(parts.handler),
  });
  return { title: `Fix \`${hook.name}\`` };
};

export const editSplitHook: Editor<"split-hook"> = ({ id, filters }, { draft, before }) => {
  const hook = ownHook(before, id);
  if (hook.parked) refuse(`Turn \`${hook.name}\` on first.`);
  const { event, group, handler } = specOf(hook);
  const unfiltered = Object.fromEntries(Object.entries(handler).filter(([key]) => key !== "if"));
  filters.forEach(({ matcher, ...condition }, index) => {
    const copy = { event, group, matcher, handler: { ...unfiltered, ...condition } };
    if (index === 0) draft.patchHook(hook, copy);
    else draft.addHook(hook.file, copy);
  });
  return { title: `Split \`${hook.name}\` into ${filters.length} hooks` };
};

export const editLineEndings: Editor<"unix-line-endings"> = ({ id }, { draft, before }) => {
  const { name } = ownHook(before, id);
  const { path } = findHook(before, id).code.script ?? refuse(`\`${name}\` calls no script.`);
  draft.writeFile(path, draft.read(path)?.replaceAll("\r\n", "\n") ?? null);
  return { title: `Convert ${showPath(before.install.host, path)} to LF line endings` };
};
