import { existsSync } from "node:fs";
import path from "node:path";
import { RECIPES, type Recipe } from "@/lib/claude-code/recipes";
import { refuse } from "@/server/errors";
import { showPath, userHome } from "@/server/host";
import type { ClaudeHost } from "../model";
import { buildRecipe, headingOf } from "../recipes/build";
import { placeRecipe } from "../recipes/place";
import type { Editor } from "./edit";

/** In seconds. Each script takes milliseconds, except for PowerShell's start. */
const TIMEOUT = 10;

function absentFileNotes(recipe: Recipe, host: ClaudeHost): string[] {
  if (!("file" in recipe) || recipe.file === "") return [];
  const file = path.resolve(
    host.project,
    recipe.file.replace(/^~(?=\/)/, () => userHome(host)),
  );
  return existsSync(file) ? [] : [`${showPath(host, file)} does not exist yet. It is read once it does.`];
}

/** Adds a recipe, or gives the one that is there these options. */
export const editRecipe: Editor<"recipe"> = ({ recipe, scope: chosen }, { draft }) => {
  const { install } = draft;
  const { label, event } = RECIPES[recipe.id];
  const { scope, file, command, added } = placeRecipe(install, recipe.id, chosen);
  const { matcher, script } = buildRecipe(recipe);
  const shown = showPath(install.host, file);

  const present = draft.read(file)?.replaceAll("\r\n", "\n");
  if (present !== undefined && !present.startsWith(headingOf(recipe)))
    refuse(`${shown} is a script of your own, so it was not replaced. Rename it, or choose another scope.`);
  // A new script is folded in the review, where it would push the hook out of sight.
  draft.writeFile(file, script, { generated: present === undefined });

  const notes = absentFileNotes(recipe, install.host);
  if (scope === "project")
    notes.push(`Commit ${shown} with the settings, or the hook fails for everyone else.`);
  if (scope === "local") notes.push(`Git does not ignore ${shown} by itself.`);
  if (added) draft.patchHook(added, { matcher });
  else {
    // Without `onFailure`, a guard that times out lets the edit through.
    const guard = recipe.id === "protect-files" && { onFailure: "block" };
    draft.addHook(draft.fileOf(scope), {
      event,
      matcher,
      handler: { type: "command", command, timeout: TIMEOUT, ...guard },
    });
  }
  if (added?.parked) draft.unpark([added]);

  const replaces = present !== undefined && present !== script;
  if (replaces) notes.unshift(`This replaces ${shown}, with any edits made to it.`);
  return { title: `${added ? "Update" : "Add"} the recipe “${label}”`, notes };
};
