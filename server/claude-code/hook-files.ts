import { iterator } from "@humanwhocodes/momoa";
import type { HookFiles } from "@/lib/hook";
import { endOf, nodeAt, parseTree, startOf, type Tree } from "@/server/changes/json5/tree";
import { realPath } from "@/server/files";
import { highlight } from "@/server/highlight";
import type { Entry, Install } from "./model";
import type { SurveyedHook } from "./survey";

const LEFT_OUT = '"…"';

interface Definition {
  text: string;
  span?: { from: number; to: number };
  notice?: string;
}

function treeOf(text: string): Tree | undefined {
  try {
    return parseTree(text);
  } catch {
    return undefined;
  }
}

/** The file line for line, so that places point right, without the texts of the settings that are not hooks. */
function inItsFile(text: string, { jsonPath }: Entry): Definition | undefined {
  const tree = treeOf(text);
  const handler = tree && nodeAt(tree, jsonPath);
  const hooks = tree && nodeAt(tree, jsonPath.slice(0, 1));
  const root = tree && nodeAt(tree, []);
  if (!handler || !hooks || !root) return undefined;

  let shown = "";
  let from = 0;
  for (const { node, parent, phase } of iterator(root)) {
    const isKey = parent?.type === "Member" && "name" in parent && parent.name === node;
    const isAmongHooks = startOf(node) >= startOf(hooks) && endOf(node) <= endOf(hooks);
    if (phase !== "enter" || node.type !== "String" || isKey || isAmongHooks) continue;
    shown += tree.text.slice(from, startOf(node)) + LEFT_OUT;
    from = endOf(node);
  }
  return {
    text: shown + tree.text.slice(from),
    span: { from: handler.loc.start.line, to: handler.loc.end.line },
    notice: shown ? "The values of other settings are left out." : undefined,
  };
}

function byItself({ event, group, handler, parked }: Entry): Definition {
  return {
    text: JSON.stringify({ hooks: { [event]: [{ ...group, hooks: [handler] }] } }, null, 2),
    notice: parked
      ? "It is parked, and goes back into this file when it is turned on."
      : "Only this hook is shown.",
  };
}

function definitionOf(entry: Entry, { files }: Install): Definition {
  const file = entry.parked ? undefined : files.find(({ path }) => path === entry.file);
  if (!file?.text) return byItself(entry);
  if (file.format === "json") return inItsFile(file.text, entry) ?? byItself(entry);
  return { text: file.text, span: entry.line ? { from: entry.line, to: entry.line } : undefined };
}

export async function readHookFiles(
  { entry, code: { script } }: SurveyedHook,
  install: Install,
): Promise<HookFiles> {
  const { text, span, notice } = definitionOf(entry, install);
  const document = await highlight(entry.file, install.mask(text));
  const handler = script && (await highlight(script.path, install.mask(script.text)));
  return {
    document: { ...document, notice: document.notice ?? notice ?? null, body: "", span },
    handler: handler && { ...handler, realPath: realPath(handler.path) ?? handler.path },
    helpers: [],
  };
}
