import path from "node:path";
import type { EditableScope } from "@/lib/claude-code/handlers";
import { RECIPES, type RecipeId } from "@/lib/claude-code/recipes";
import { userHome } from "@/server/host";
import type { Install } from "../model";

/**
 * Where a recipe's script goes, the command that runs it, and its hook if it has been added.
 * Naming the shell spares the script an
 * executable bit, which archives and Windows lose.
 */
export function placeRecipe({ paths, host, hooks }: Install, id: RecipeId, chosen: EditableScope) {
  // In the home folder, the project's settings are the user's, and run in every other project too.
  const scope = paths.settings[chosen] === paths.settings.user ? "user" : chosen;
  const name = scope === "local" ? `${id}.local.sh` : `${id}.sh`;
  const file = path.join(path.dirname(paths.settings[scope]), "hooks", name);

  // Local settings also apply in the folders below a git root, where CLAUDE_PROJECT_DIR is another.
  const [variable, base] =
    scope === "project" ? ["$CLAUDE_PROJECT_DIR", host.project] : ["$HOME", userHome(host)];
  const inDoubleQuotes = (text: string) => text.replaceAll(path.sep, "/").replace(/["$`\\]/g, "\\$&");
  const spelled = file.startsWith(base + path.sep)
    ? variable + inDoubleQuotes(file.slice(base.length))
    : inDoubleQuotes(file);
  const command = `/bin/sh "${spelled}"`;
  const added = hooks.find(
    (hook) =>
      hook.file === paths.settings[scope] && hook.event === RECIPES[id].event && hook.command === command,
  );
  return { scope, file, command, added };
}
