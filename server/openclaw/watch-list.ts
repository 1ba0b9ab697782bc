import path from "node:path";
import { realPath } from "@/server/files";
import type { WatchList } from "@/server/watcher";
import { trustedDotenvFiles } from "./env/sources";
import type { Host } from "./host";
import { locate } from "./locate";
import type { Survey } from "./survey";

/** Everything that a verdict was read from. `brokenFile` is where a config that cannot be read has its fault. */
export function watchList(host: Host, lastGood: Survey | null, brokenFile: string | undefined): WatchList {
  const { install, hooks = [] } = lastGood ?? {};
  const configFiles = [
    locate(host).configFile,
    ...(install?.config.texts.keys() ?? []),
    ...(brokenFile ? [brokenFile] : []),
  ];
  const dotenvFiles = [path.join(host.cwd, ".env"), ...trustedDotenvFiles(host)];

  const pathDirs = (host.env.PATH ?? "").split(path.delimiter).filter((dir) => path.isAbsolute(dir));
  const missingPrograms = hooks.flatMap(({ requirements: { missingByFiles } }) => [
    ...missingByFiles.bins,
    ...missingByFiles.anyBins,
  ]);
  const bootstrapFiles = (install?.roster.agents ?? []).flatMap(({ workspace }) =>
    (install?.refusedPatterns ?? []).map(({ pattern }) => path.resolve(workspace, pattern)),
  );

  return {
    // A missing include shows as a fault in the file that names it.
    dirs: [...(install?.discovery.visited ?? []), ...(brokenFile ? [path.dirname(brokenFile)] : [])],
    files: [
      ...[...configFiles, ...dotenvFiles].flatMap((file) => [file, realPath(file) ?? file]),
      ...hooks.flatMap(({ handler }) => handler?.files ?? []),
      ...missingPrograms.flatMap((name) => pathDirs.map((dir) => path.join(dir, name))),
      ...bootstrapFiles,
    ],
  };
}
