import { refuseMarkers } from "@/server/changes/unmask";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { code, codeList, counted, someOf } from "@/server/wording";
import { RESERVED_ANYWHERE } from "../config/keys";
import { findSkill, readCatalog } from "../skills/catalog";
import { entryProblems } from "../skills/checks";
import { skillKey } from "../skills/config";
import { describeShipped, placeToInstall, scanSkill } from "../skills/shipped-hooks";
import { skillOf, statusByFiles } from "../skills/status";
import { managedDirOf, type Survey } from "../survey";
import { copyFolder } from "./copy-hook";
import type { Draft } from "./draft";
import type { Editor } from "./edit";
import { setNewSwitch } from "./keep";
import { editVariable } from "./settings";

/** The skill that a change is about, and how things stand for it once the draft is written. */
function subjectOf({ install, agent }: Survey, draft: Draft, id: string) {
  const catalog = readCatalog(install, agent);
  const folder = findSkill(catalog, id);
  const { name, key } = folder;
  if (catalog.winners.get(name) !== folder) refuse(`${code(name)} is not in force, so it has no settings.`);
  if (RESERVED_ANYWHERE.includes(key)) refuse(`OpenClaw gives the key ${code(key)} a meaning of its own.`);
  if (catalog.settings.fault) refuse("OpenClaw refuses the config's skill settings. Correct those first.");
  const sharers = [...catalog.winners.values()].filter((it) => it.key === key && it !== folder);
  return {
    folder,
    entry: catalog.settings.entries.get(key),
    after: () => readCatalog({ ...install, config: draft.config }, agent),
    sharing:
      sharers.length > 0
        ? [`This also applies to ${codeList(sharers.map((it) => it.name))}, by the same key.`]
        : [],
    everyAgent: install.roster.agents.length > 1 ? ["A skill's entry holds for every agent."] : [],
  };
}

export const editSkillSwitch: Editor<"skill-switch"> = ({ id, on }, { draft, before }) => {
  const { folder, entry, after, sharing, everyAgent } = subjectOf(before, draft, id);
  if (on !== (entry?.enabled ?? true)) draft.assign([{ keys: skillKey(folder.key, "enabled"), value: on }]);

  const { verdict, reason } = skillOf(statusByFiles(after(), folder), before.install.mask);
  const copies = scanSkill(folder, before.install).folders.flatMap(
    (hook) => describeShipped(before, hook).installed?.id ?? [],
  );
  return {
    title: `Turn ${on ? "on" : "off"} the skill ${code(folder.name)}`,
    hooks: [],
    warnings: [
      ...sharing,
      ...(on && verdict !== "ready" ? [`The agent may still not get it. ${reason}.`] : []),
    ],
    notes: [
      ...everyAgent,
      ...(copies.length > 0 ? [`Its installed hook ${codeList(copies)} has a switch of its own.`] : []),
    ],
  };
};

export const editSkillSettings: Editor<"skill-settings"> = ({ id, variables, apiKey }, { draft, before }) => {
  const { folder, after, sharing, everyAgent } = subjectOf(before, draft, id);
  for (const variable of variables)
    editVariable(draft, before.install, skillKey(folder.key, "env"), variable);
  if (apiKey) {
    if (!folder.primaryEnv)
      refuse(`${code(folder.name)} names no \`primaryEnv\`, so it would never get the key.`);
    refuseMarkers(apiKey, "The API key");
  }
  if (apiKey !== undefined)
    draft.assign([{ keys: skillKey(folder.key, "apiKey"), value: apiKey ?? undefined }]);

  const changed = new Set([
    ...variables.map(({ name }) => name),
    ...(apiKey === undefined ? [] : ["apiKey"]),
  ]);
  return {
    title: `Change ${someOf([...changed], "setting") || "nothing"} of the skill ${code(folder.name)}`,
    hooks: [],
    warnings: [...sharing, ...entryProblems(after(), folder).map(({ message }) => message)],
    notes: everyAgent,
  };
};

export const editSkillHook: Editor<"skill-hook"> = ({ dir }, { draft, before }) => {
  const { install, agent } = before;
  const strays = before.hooks.flatMap(({ folder }) => (folder.skip?.why === "in-skill" ? [folder] : []));
  const shipped = readCatalog(install, agent).folders.flatMap((skill) => scanSkill(skill, install).folders);
  const hook = [...strays, ...shipped].find((it) => it.dir === dir);
  if (!hook) refuse(`No skill has a hook in ${showPath(install.host, dir)}.`);
  const { installed, obstacle } = describeShipped(before, hook);
  if (installed) refuse(`${code(hook.name)} is installed already.`);
  if (obstacle) refuse(`${code(hook.name)} cannot be installed. ${obstacle}`);

  const { borrowed, doubts } = copyFolder(draft, hook.dir, placeToInstall(before, hook));
  setNewSwitch(draft, before, { ...hook, root: { source: "managed" } }, true);
  const borrowing = `The copy imports ${counted(borrowed.length, "file")} from the skill by full path. If the skill is moved or removed, it fails to load, and blocks the gateway's reloads while it is on.`;
  return {
    title: `Install the hook ${code(hook.name)} from its skill`,
    hooks: [hook.name],
    warnings: [...(borrowed.length > 0 ? [borrowing] : []), ...doubts],
    notes: [
      `It is copied to ${showPath(install.host, managedDirOf(install))}, and runs inside the gateway with all its rights. Later updates of the skill do not reach the copy.`,
    ],
  };
};
