import path from "node:path";
import { listFolder, stat } from "@/server/files";
import { userHome } from "@/server/host";
import { isSameFile, mainCheckoutOf } from "../locate";
import type { ClaudeHost, Paths, Place, Switches } from "../model";
import { readSettingsFile, type ReadFile } from "./file";
import { fieldsIn, isList } from "./values";

export const dropInDir = ({ managedDir }: Paths) => path.join(managedDir, "managed-settings.d");

function managedFiles(paths: Paths): string[] {
  const dropIns = listFolder(dropInDir(paths))
    .map(({ name }) => name)
    .filter((name) => name.endsWith(".json") && !name.startsWith("."));
  return [
    path.join(paths.managedDir, "managed-settings.json"),
    ...dropIns.sort().map((name) => path.join(dropInDir(paths), name)),
  ];
}

/** Claude Code shares local settings across a repository that the user owns, unless that is the home folder. */
function localAtGitRoot(host: ClaudeHost, { gitRoot }: Paths): string[] {
  const root = gitRoot && mainCheckoutOf(gitRoot);
  if (!root || isSameFile(root, userHome(host))) return [];
  const owners = [".", ".git", ".claude"].flatMap((name) => stat(path.join(root, name))?.uid ?? []);
  return owners.every((uid) => uid === process.geteuid?.())
    ? [path.join(root, ".claude", "settings.local.json")]
    : [];
}

/** From the lowest precedence to the highest, absent files included. One file is read once, in its first role. */
export function readSettings(host: ClaudeHost, paths: Paths): ReadFile[] {
  const { user, project, local } = paths.settings;
  const sources = [
    [user, "user"] as const,
    [project, "project"] as const,
    ...[local, ...localAtGitRoot(host, paths)].map((file) => [file, "local"] as const),
    ...managedFiles(paths).map((file) => [file, "managed"] as const),
  ];
  return sources
    .filter(([file], index) => sources.findIndex(([other]) => isSameFile(file, other)) === index)
    .map(([file, scope]) => readSettingsFile(host, file, scope));
}

/** The value at `keys` that wins among the files that load, with its place. */
export function winning(
  settings: ReadFile[],
  ...keys: string[]
): { value: unknown; place: Place } | undefined {
  const valueIn = ({ file }: ReadFile) =>
    keys.reduce<unknown>((value, key) => fieldsIn(value)[key], file.value);
  const winner = settings.findLast((read) => !read.file.skipped && valueIn(read) !== undefined);
  if (!winner) return undefined;
  return {
    value: valueIn(winner),
    place: { file: winner.file.path, scope: winner.file.scope, line: winner.lineOf(keys) },
  };
}

export function switchesOf(settings: ReadFile[]): Switches {
  const turnedOn = (among: ReadFile[], key: string) => {
    const setting = winning(among, key);
    return setting?.value === true ? setting.place : null;
  };
  const managed = settings.filter(({ file }) => file.scope === "managed");
  const locked = winning(managed, "strictPluginOnlyCustomization");
  const locksHooks =
    locked && (locked.value === true || (isList(locked.value) && locked.value.includes("hooks")));
  return {
    strictPluginOnlyCustomization: locksHooks ? locked.place : null,
    disableAllHooks: turnedOn(settings, "disableAllHooks"),
    allowManagedHooksOnly: turnedOn(managed, "allowManagedHooksOnly"),
  };
}

export function envOf(settings: ReadFile[]): Record<string, string> {
  const variables = settings.flatMap(({ file }) =>
    file.skipped ? [] : Object.entries(fieldsIn(file.value.env)),
  );
  const plain = variables.filter(([, value]) => typeof value !== "object");
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}
