import path from "node:path";
import { FileCache } from "@/server/file-cache";
import { listFolder, realPath, stat, subfolders } from "@/server/files";
import { shortPath, userHome } from "@/server/host";
import { code } from "@/server/wording";
import { foldersUpFrom, isSameFile } from "../locate";
import type { ClaudeHost, Flaw, Owner, Paths, Plugin } from "../model";
import { assemble, dropAll, ignored, type ReadFile } from "./file";
import { readFrontmatter } from "./frontmatter";
import { HookReading } from "./hooks";
import { blankDocument } from "./json";
import { MAX_FOLDER_ITEMS } from "./limits";
import { readSource } from "./text";

/** A folder that can hold `skills`, `commands` and `agents`. */
interface Root {
  dir: string;
  plugin?: Plugin;
}

interface Candidate extends Owner {
  file: string;
  plugin?: Plugin;
}

function open(host: ClaudeHost, file: string) {
  const { text, flaw } = readSource(host, file);
  if (flaw?.cause === "limit") return { document: blankDocument(flaw), text: "" };
  const { document, namesHooks } = readFrontmatter(text ?? "");
  return { document, text: namesHooks ? text : null };
}

const cache = new FileCache<ReturnType<typeof open>>();

/** The project's `.claude` and those above it, as far as the git root or the home folder. */
function projectRoots(host: ClaudeHost, { gitRoot }: Paths): Root[] {
  const roots: Root[] = [];
  for (const dir of foldersUpFrom(host.project)) {
    if (isSameFile(dir, userHome(host))) break;
    roots.push({ dir: path.join(dir, ".claude") });
    if (dir === gitRoot) break;
  }
  return roots;
}

/** Follows links, each folder once. The folders that it looks in are added to `inputs`. */
function markdownIn(top: string, inputs: string[]): string[] {
  const files: string[] = [];
  const folders = new Map([[realPath(top), top]]);
  for (const dir of folders.values()) {
    inputs.push(dir);
    for (const item of listFolder(dir)) {
      if (files.length + folders.size > MAX_FOLDER_ITEMS) return files;
      const child = path.join(dir, item.name);
      if (item.name.endsWith(".md")) files.push(child);
      else if (stat(child)?.isDirectory() && !folders.has(realPath(child)))
        folders.set(realPath(child), child);
    }
  }
  return files;
}

function candidatesIn({ dir, plugin }: Root, kind: Owner["kind"], inputs: string[]): Candidate[] {
  const top = path.join(dir, `${kind}s`);
  if (kind !== "skill") {
    const nameOf = (file: string) =>
      path.relative(top, file).slice(0, -".md".length).replaceAll(path.sep, ":");
    return markdownIn(top, inputs).map((file) => ({ kind, plugin, file, name: nameOf(file) }));
  }
  const files = subfolders(top)
    .slice(0, MAX_FOLDER_ITEMS)
    .map((folder) => path.join(folder, "SKILL.md"));
  inputs.push(top, ...files);
  return files.filter(stat).map((file) => ({ kind, plugin, file, name: path.basename(path.dirname(file)) }));
}

const missing = (key: string): Flaw => ({
  cause: "mistyped-setting",
  message: `A subagent needs a ${code(key)} in its frontmatter.`,
  line: 1,
  jsonPath: [key],
});

/** The skills, slash commands and subagents that have hooks in their frontmatter. */
export function readOwners(host: ClaudeHost, paths: Paths, plugins: Plugin[]) {
  const inputs: string[] = [];
  const user = { dir: paths.configDir };
  const managed = { dir: path.join(paths.managedDir, ".claude") };
  const project = projectRoots(host, paths);
  const ofPlugins = plugins.map((plugin) => ({ dir: plugin.root, plugin }));
  const among = (roots: Root[], kind: Owner["kind"]) =>
    roots.flatMap((root) => candidatesIn(root, kind, inputs));
  // Of two with one name, the earlier is used: the user's skill, but the project's subagent.
  const candidates = [
    ...among([managed, user, ...project, ...ofPlugins], "skill"),
    ...among([managed, user, ...project, ...ofPlugins], "command"),
    ...among([managed, ...project, user, ...ofPlugins], "agent"),
  ];

  const seen = new Set<string | undefined>();
  const holders = new Map<string, string>();
  const files = candidates.flatMap(({ file, kind, plugin, name: fileName }): ReadFile[] => {
    if (seen.size === seen.add(realPath(file)).size) return [];
    inputs.push(file);
    const { text, document } = host.drafts?.has(file)
      ? open(host, file)
      : cache.get(file, () => open(host, file));
    const { value } = document;
    const ownName = kind === "agent" && typeof value.name === "string" ? value.name : fileName;
    const name = plugin ? `${plugin.name}:${ownName}` : ownName;
    const needs = kind === "agent" && !plugin && document.faults.length === 0 ? ["name", "description"] : [];
    const lacks = needs.filter((key) => typeof value[key] !== "string" || !value[key]).map(missing);

    const key = `${kind === "agent" ? "@" : "/"}${name}`;
    const holder = holders.get(key);
    if (!holder && (kind !== "agent" || lacks.length + document.faults.length === 0)) holders.set(key, file);
    if (text === null) return [];

    const reading = new HookReading();
    reading.readEvents(value.hooks ?? undefined, ["hooks"]);
    reading.readStrays(value);
    if (holder)
      dropAll(
        reading.found,
        ignored(`${code(shortPath(host, holder))} has the same name, and is used instead.`),
      );
    if (plugin && kind !== "skill") {
      const what = kind === "agent" ? "subagents" : "commands";
      dropAll(reading.found, ignored(`Claude Code ignores the hooks of a plugin's ${what}.`));
    }
    const scope = kind === "agent" ? "agent" : "skill";
    const read = assemble(
      { path: file, scope, format: "frontmatter", text, plugin },
      document,
      reading,
      lacks,
    );
    return [{ ...read, owner: { kind, name } }];
  });
  return { files, inputs };
}
