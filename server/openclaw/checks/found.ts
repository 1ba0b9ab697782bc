import path from "node:path";
import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { code, codeList } from "@/server/wording";
import {
  HANDLER_NAMES,
  lacksOnlyHandler,
  type FileRefusal,
  type HookFolder,
  type Skip,
} from "../discovery/folder";
import type { Install } from "../install";
import type { HookCheck } from "./check";

export const REFUSALS: Record<FileRefusal, string> = {
  "links-outside": "is a symlink that leads out of the hook's folder. Replace it with a copy",
  "hard-link": "is a hard link, which OpenClaw refuses. Replace it with a copy",
  "too-large": "is over the size limit of 1 MiB. Shorten it",
  malformed:
    "has a value in its metadata that is not text where text is expected. Use plain lists of strings",
  unreadable: "cannot be read as a file. Check its permissions, and where it links to",
};

type Explanation = [code: string, summary: string, message: string];

function explainSkip(
  skip: Skip,
  { dir, root, name }: HookFolder,
  { host, paths, rules }: Install,
): Explanation {
  const folder = showPath(host, dir);
  const managed = showPath(host, path.join(paths.configDir, "hooks", path.basename(name)));
  const extraDirs = "`hooks.internal.load.extraDirs`";
  const plugin = code(root.pluginId ?? "");
  switch (skip.why) {
    case "no-handler": {
      const renamable = skip.scripts.filter((script) => !/\.(py|sh)$/i.test(script));
      const wrapping =
        skip.scripts.length > 0
          ? `A handler is JavaScript or TypeScript: run ${codeList(skip.scripts)} from a`
          : "Add";
      const fix = renamable.length > 0 ? `Rename ${codeList(renamable, "or")} to` : wrapping;
      return [
        "no-handler",
        "It has no handler file",
        `${folder} has no handler file, so OpenClaw does not list it. ${fix} ${codeList(HANDLER_NAMES, "or")}.`,
      ];
    }
    case "no-manifest": {
      const fix = skip.miscased
        ? `Rename ${code(skip.miscased)} to \`HOOK.md\``
        : "Add one that names its events";
      return [
        "no-hook-md",
        "It has no `HOOK.md`",
        `${folder} has no \`HOOK.md\`, so OpenClaw does not list it. ${fix}.`,
      ];
    }
    case "manifest-refused":
    case "handler-refused":
      return [
        "file-refused",
        `OpenClaw will not open ${code(path.basename(skip.file))}`,
        `OpenClaw does not list this hook, because ${showPath(host, skip.file)} ${REFUSALS[skip.refusal]}.`,
      ];
    case "linked-folder":
      return [
        "symlinked-folder",
        "Its folder is a symlink",
        `${folder} is a symlink, and OpenClaw skips those. Move the real folder here, or add ${rules.extraDirMayBeHook ? "it" : "its parent"} to ${extraDirs}.`,
      ];
    case "too-deep":
      return [
        "wrong-depth",
        "It is nested too deep",
        `${folder} is nested too deep: OpenClaw looks only at the direct subfolders of a hooks folder. Move it to ${managed}.`,
      ];
    case "wrong-place":
      return [
        "wrong-place",
        "OpenClaw does not look there",
        `${folder} is not in a folder that OpenClaw scans. Move it to ${managed}.`,
      ];
    case "at-root":
      return [
        "wrong-depth",
        "It needs a folder of its own",
        `\`HOOK.md\` lies directly in ${folder}, where OpenClaw looks only at subfolders. Move it and its handler into a folder of their own there.`,
      ];
    case "in-skill":
      return [
        "inside-skill",
        "It is inside a skill",
        `${folder} is inside a skill, where OpenClaw does not look for hooks. Copy it to ${managed}.`,
      ];
    case "plugin-off":
      return [
        "plugin-off",
        `Its plugin ${plugin} is off`,
        `The plugin ${plugin} is not enabled, so its hook in ${folder} is not found. Turn it on under Plugins, or run \`openclaw plugins enable ${root.pluginId ?? ""}\`.`,
      ];
    case "native-plugin":
      return [
        "inside-plugin",
        "It is inside a code plugin",
        `OpenClaw does not scan ${folder}, because ${plugin} is a code plugin. Unless its code registers this hook, copy the folder to ${managed}.`,
      ];
    case "not-in-pack":
      return [
        "not-in-pack",
        "Its pack does not list it",
        `${folder} is not among the \`openclaw.hooks\` of ${showPath(host, skip.packFile)}, and nothing else in a pack is scanned. Add it to that list.`,
      ];
    case "broken-pack":
      return [
        "pack-unreadable",
        "Its pack's `package.json` cannot be read",
        `${showPath(host, skip.packFile)} is not plain JSON, so OpenClaw finds none of the pack's hooks. Save it as UTF-8 with no byte order mark, comments or trailing commas.`,
      ];
    case "outside-pack":
      return [
        "pack-path",
        "It lies outside its pack",
        `${showPath(host, skip.packFile)} lists ${folder}, which leads out of the pack, so OpenClaw ignores it. Move the hook into the pack.`,
      ];
    case "missing-from-pack":
      return [
        "pack-path",
        "Its folder does not exist",
        `${showPath(host, skip.packFile)} lists ${folder}, which does not exist. Correct the path in \`openclaw.hooks\`.`,
      ];
  }
}

export const checkFound: HookCheck = ({ folder, standing, meantToRun }, install): Problem[] => {
  const place = { file: folder.manifestFile };
  const show = (dir: string) => showPath(install.host, dir);
  const name = code(folder.name);

  if (folder.skip) {
    const [problemCode, summary, message] = explainSkip(folder.skip, folder, install);
    const isChoice = folder.root.source === "plugin" && problemCode !== "no-handler";
    return [
      {
        code: problemCode,
        severity: meantToRun ? "error" : isChoice ? "info" : "warning",
        breaksReload: lacksOnlyHandler(folder),
        summary,
        message,
        place,
        fix:
          folder.skip.why === "in-skill" && folder.handlerFile
            ? { label: "Install it", intent: { kind: "skill-hook", dir: folder.dir } }
            : undefined,
      },
    ];
  }
  if (standing.is === "elsewhere") {
    const managed = show(path.join(install.paths.configDir, "hooks"));
    return [
      {
        code: "other-workspace",
        severity: meantToRun ? "error" : "warning",
        summary: `The gateway skips the workspace of ${code(standing.agent)}`,
        message: `${name} is in the workspace of agent ${code(standing.agent)}, but the gateway loads hooks only from the workspace ${show(install.roster.gatewayWorkspace)}. Move ${show(folder.dir)} to ${managed}.`,
        place,
      },
    ];
  }
  // Copying a bundled or plugin hook under its own name is how people customise one.
  const isCustomised = ({ root }: HookFolder) => root.source === "bundled" || root.source === "plugin";
  if (standing.is === "shadowed") {
    return [
      {
        code: "shadowed",
        severity: isCustomised(folder) ? "info" : "warning",
        summary: `The ${standing.by.root.source} hook of this name wins`,
        message: `The ${folder.root.source} hook ${name} in ${show(folder.dir)} is shadowed by the ${standing.by.root.source} hook of the same name in ${show(standing.by.dir)}, and never loads. Rename or remove one of them.`,
        place,
      },
    ];
  }
  return (standing.is === "found" ? standing.hides : []).map((hidden) => ({
    code: "shadows",
    severity: isCustomised(hidden) && folder.manifest.events.length > 0 ? "info" : "warning",
    summary: `It shadows a ${hidden.root.source} hook`,
    message: `This hook shadows the ${hidden.root.source} hook ${name} in ${show(hidden.dir)}, which never loads. To run both, rename one of them.`,
    place,
  }));
};
