import { MAX_PREVIEWED_HOOKS, type AllHooksSettings, type FolderPreview } from "@/lib/settings";
import { stat } from "@/server/files";
import { counted } from "@/server/wording";
import { assess } from "../assess";
import { hookProblems } from "../checks";
import { writtenValue } from "../config/assign";
import { EXTRA_DIRS_KEY } from "../config/keys";
import { substitute } from "../config/read";
import type { HookFolder } from "../discovery/folder";
import { winnersByName } from "../discovery/precedence";
import { scanRoot } from "../discovery/scan";
import { resolvePath } from "../host";
import type { Install } from "../install";
import type { Selection } from "../selection";
import type { Survey } from "../survey";

function describeSelection(selection: Selection): string {
  switch (selection.mode) {
    case "master-off":
      return "No hook loads, because the master switch is off.";
    case "unconfigured":
      return "No hook loads, because the master switch is not set and no entry names one.";
    case "allowlist":
      return `Only named hooks load. The entries and installed packs turn on ${counted(selection.names.size, "name")}.`;
    case "open": {
      const causes = {
        master: "the master switch is on and no entry narrows it",
        always: "entries form no allowlist here in this release",
        handlers: "`hooks.internal.handlers` is set",
        "extra-dirs": "an extra folder is set",
        "unnamed-pack": "an installed pack names no hooks",
      };
      return `Every hook loads unless it is turned off or in a workspace, because ${causes[selection.because]}.`;
    }
  }
}

export function allHooksSettings({ config, selection }: Install): AllHooksSettings {
  const written = writtenValue(config, EXTRA_DIRS_KEY);
  return {
    master: config.settings.hooks?.internal?.enabled ?? null,
    selection: describeSelection(selection),
    extraDirs: Array.isArray(written) ? written.filter((dir) => typeof dir === "string") : [],
  };
}

export function previewFolder(written: string, { install }: Survey): FolderPreview {
  const { host } = install.config;
  const dir = resolvePath(host, substitute(written, host.env));
  const brought = scanRoot({ dir, source: "extra" }, install.rules).folders.slice(0, MAX_PREVIEWED_HOOKS);
  const present = install.discovery.gateway.folders.filter(({ root }) => root.dir !== dir);
  const candidates = [...present, ...brought].filter(({ skip }) => !skip);
  const winners = winnersByName(candidates);

  function remarkOn(folder: HookFolder): string | null {
    const winner = winners.get(folder.name) ?? folder;
    const hides = candidates.filter((other) => other.name === folder.name && other !== folder);
    const standing = folder.skip
      ? ({ is: "skipped" } as const)
      : winner === folder
        ? ({ is: "found", hides } as const)
        : ({ is: "shadowed", by: winner } as const);
    const problems = hookProblems(
      { ...assess(folder, standing, install, null), blocksReload: false, address: { id: folder.name } },
      install,
    );
    return problems.find(({ step }) => step !== "selected")?.summary ?? null;
  }

  return {
    dir: install.mask(dir),
    exists: stat(dir)?.isDirectory() ?? false,
    hooks: brought.map((folder) => {
      const { emoji = null, events } = folder.manifest;
      return { name: folder.name, emoji, events, remark: remarkOn(folder) };
    }),
  };
}
