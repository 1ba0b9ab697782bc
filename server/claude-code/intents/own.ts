import { isEditableScope } from "@/lib/claude-code/handlers";
import { Failure, refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import type { Entry, Install, SettingsFile } from "../model";
import { findHook, type Survey } from "../survey";

/** Why a hook is not Hookscope's to change, and what can be done instead. Null for one that is. */
export function whyNotOwn({ name, scope, file, plugin, owner }: Entry, { host }: Install): string | null {
  if (isEditableScope(scope)) return null;
  if (plugin)
    return (
      `\`${name}\` belongs to the plugin \`${plugin.name}\`, and an update would undo any change. ` +
      `Switch the whole plugin ${plugin.enabled ? "off" : "on"} with \`claude plugin ${plugin.enabled ? "disable" : "enable"} ${plugin.id}\`.`
    );
  if (owner)
    return `\`${name}\` is part of the ${owner.kind} \`${owner.name}\`, and runs only once that is used. Edit the \`hooks\` in the frontmatter of ${showPath(host, file)}.`;
  return `\`${name}\` is set by an administrator, and no setting of yours overrides it. Ask them to change ${showPath(host, file)}.`;
}

export function ownHook(survey: Survey, id: string): Entry {
  const { entry } = findHook(survey, id);
  const reason = whyNotOwn(entry, survey.install);
  return reason ? refuse(reason) : entry;
}

export const ownFiles = ({ files }: Pick<Install, "files">) =>
  files.filter(({ scope }) => isEditableScope(scope));

export function ownFile(install: Install, path: string): SettingsFile {
  const file = ownFiles(install).find((it) => it.path === path);
  if (file) return file;
  throw new Failure(
    "refused",
    `${showPath(install.host, path)} is not one of your user, project or local settings files. Edit it by hand.`,
  );
}
