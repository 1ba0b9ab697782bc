import path from "node:path";
import { realPath } from "@/server/files";
import type { Host } from "@/server/host";
import type { WatchList } from "@/server/watcher";
import { watchedByBundled } from "./bundled/boot-file";
import { trustedDotenvFiles } from "./env/sources";
import { locate } from "./locate";
import type { Survey } from "./survey";

/**
 * The places that verdicts are read from, and any `otherFiles`. OpenClaw's
 * database is left out: it is written all the time, and installing a pack changes the config too.
 */
export function watchList(host: Host, lastGood: Survey | null, otherFiles: string[]): WatchList {
  const { install, hooks = [] } = lastGood ?? {};
  const configFiles = [locate(host).configFile, ...(install?.config.texts.keys() ?? []), ...otherFiles];
  const dotenvFiles = [path.join(host.cwd, ".env"), ...trustedDotenvFiles(host)];

  const pathDirs = (host.env.PATH ?? "").split(path.delimiter).filter((dir) => path.isAbsolute(dir));
  const programs = new Set(
    hooks.flatMap(({ folder: { manifest } }) => [...manifest.requires.bins, ...manifest.requires.anyBins]),
  );
  const bootstrapFiles = (install?.roster.agents ?? []).flatMap(({ workspace }) =>
    (install?.refusedPatterns ?? []).map(({ pattern }) => path.resolve(workspace, pattern)),
  );

  return {
    dirs: install ? [...install.discovery.visited, ...watchedByBundled(install)] : [],
    files: [
      ...[...configFiles, ...dotenvFiles].flatMap((file) => [file, realPath(file) ?? file]),
      ...hooks.flatMap(({ handler }) => handler?.files ?? []),
      ...[...programs].flatMap((name) => pathDirs.map((dir) => path.join(dir, name))),
      ...bootstrapFiles,
    ],
  };
}
