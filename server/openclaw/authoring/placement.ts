import path from "node:path";
import { nameFault, type NameCheck, type NewHookPlace } from "@/lib/new-hook";
import { listFolder } from "@/server/files";
import { showPath } from "@/server/host";
import { code } from "@/server/wording";
import type { Root } from "../discovery/folder";
import { managedDirOf, unlistedId, type Survey, type SurveyedHook } from "../survey";

export interface Placement extends NameCheck {
  dir: string;
  root: Root;
  /** A hook of the same name that stays in force, and keeps the switch that they share. */
  holder?: SurveyedHook;
}

/** macOS and Windows take names that differ only so for one. */
const folded = (name: string) => name.normalize("NFC").toLowerCase();

/** Why a new folder cannot be made there, if it cannot. */
export function whyTaken({ install }: Survey, dir: string): string | null {
  const [parent, name] = [path.dirname(dir), path.basename(dir)];
  const taken = listFolder(parent).find((entry) => folded(entry.name) === folded(name));
  if (!taken) return null;
  const exists = `${showPath(install.host, path.join(parent, taken.name))} exists already`;
  return taken.name === name ? `${exists}.` : `${exists}, and some systems cannot tell the two names apart.`;
}

function whyNameIsUsed({ hooks, install }: Survey, name: string, root: Root): string | null {
  const user = hooks.find(
    ({ folder }) =>
      !folder.skip && (folder.name === name ? folder.root.dir === root.dir : folder.key === name),
  );
  if (!user) return null;
  const where = showPath(install.host, user.folder.dir);
  return `The hook in ${where} has ${code(name)} as its ${user.folder.name === name ? "name" : "`hookKey`"}.`;
}

/** Where a new hook would go, and how it would stand with the hooks that are there. */
export function placeHook(survey: Survey, { name, place }: NewHookPlace): Placement {
  const parent = place === "managed" ? managedDirOf(survey.install) : path.join(survey.workspace, "hooks");
  const root = { dir: parent, source: place };
  const dir = path.join(parent, name);
  const fault = nameFault(name) ?? whyTaken(survey, dir) ?? whyNameIsUsed(survey, name, root);
  const placement = { id: name, dir, root, fault, clash: null };

  const rival = survey.hooks.find(({ folder }) => folder.name === name && !folder.skip);
  if (fault || !rival) return placement;

  const { source } = rival.folder.root;
  const other = `the ${source} hook ${code(name)} in ${showPath(survey.install.host, rival.folder.dir)}`;
  if (rival.folder.inCode) {
    return { ...placement, fault: `A plugin registers a hook named ${code(name)} in code.` };
  }
  if (place === "managed") {
    return { ...placement, clash: `It would shadow ${other}, which would then never load.` };
  }
  if (source === "workspace") {
    return { ...placement, holder: rival, clash: `It would share its switch and settings with ${other}.` };
  }
  return {
    ...placement,
    id: unlistedId({ name, dir, root }),
    holder: rival,
    clash: `It would be shadowed by ${other}, and never load.`,
  };
}
