import { EDITABLE_SCOPES, type EditableScope } from "@/lib/claude-code/handlers";
import { recipe, type AddedRecipe, type Recipe, type RecipeId } from "@/lib/claude-code/recipes";
import { readText } from "@/server/files";
import { expandPath } from "@/server/host";
import type { Entry, Install } from "../model";
import { placeRecipe } from "./place";

const MAX_SCRIPT_BYTES = 256 * 1024;

/** The quoted assignments at the top of a script. Of two with one name, the first counts. */
function variablesIn(script: string): Partial<Record<string, string>> {
  const found = [...script.replaceAll("\r\n", "\n").matchAll(/^(\w+)='((?:[^']|'\\'')*)'$/gm)];
  return Object.fromEntries(
    found.reverse().map(([, name = "", text = ""]) => [name, text.replaceAll(String.raw`'\''`, "'")]),
  );
}

function optionsIn(script: string, id: RecipeId, matcher: string | undefined): Recipe | null {
  const { patterns, sound, handover, rules_file, ...texts } = variablesIn(script);
  const options = {
    ...texts,
    id,
    when: matcher?.split("|"),
    patterns: patterns?.split("\n").filter(Boolean),
    sound: sound !== "no",
    file: handover ?? rules_file,
  };
  return recipe.safeParse(options).data ?? null;
}

function addedIn(install: Install, id: RecipeId, chosen: EditableScope) {
  const { file, added } = placeRecipe(install, id, chosen);
  return added && { added, options: optionsIn(readText(file, MAX_SCRIPT_BYTES) ?? "", id, added.matcher) };
}

/** The scopes that have this recipe, each with the options that its script holds now. */
export function whereAdded(install: Install, id: RecipeId): AddedRecipe[] {
  return EDITABLE_SCOPES.flatMap((scope) => {
    const found = addedIn(install, id, scope);
    if (!found) return [];
    // A masked option would be saved as its mask.
    const holdsSecret = Object.values(found.options ?? {}).some(
      (it) => install.mask(String(it)) !== String(it),
    );
    return { scope, hook: found.added.id, recipe: holdsSecret ? null : found.options };
  });
}

/** If the hook is the recipe that protects files, one of those files, for its test run. */
export function protectedExample({ handler }: Pick<Entry, "handler">, install: Install): string | undefined {
  const { options } =
    EDITABLE_SCOPES.map((scope) => addedIn(install, "protect-files", scope)).find(
      (it) => it?.added.handler.command === handler.command,
    ) ?? {};
  const pattern = options?.id === "protect-files" && options.patterns.find((it) => !it.startsWith("!"));
  if (!pattern) return undefined;
  const file = pattern
    .replace(/\*|\/$/g, (it) => (it === "*" ? "example" : "/example"))
    .replace(/\[(\w)[^\]]*\]/g, "$1");
  return file.startsWith("~/") ? expandPath(install.host, file) : file.replace(/^\//, "");
}
