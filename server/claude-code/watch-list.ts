import path from "node:path";
import { realPath, stat } from "@/server/files";
import type { WatchList } from "@/server/watcher";
import { OBSERVER_SCRIPTS, recorderFile, textOptIn, TRACER_SCRIPTS } from "./recorder/places";
import type { Survey } from "./survey";

/** The places that verdicts and the recorder's status are read from, and any `otherFiles`. */
export function watchList({ install, hooks }: Survey, otherFiles: string[]): WatchList {
  const { host, paths, inputs, project } = install;
  const pathDirs = (host.env.PATH ?? "").split(path.delimiter).filter((dir) => path.isAbsolute(dir));
  const launched = hooks
    .flatMap(({ code }) => code.launches)
    .flatMap(
      ({ file, role, value }) =>
        file ?? (role === "program" && value ? pathDirs.map((dir) => path.join(dir, value)) : []),
    );
  const recorder = [...OBSERVER_SCRIPTS, ...TRACER_SCRIPTS].map((name) => recorderFile(paths, name));
  const files = new Set([...inputs, ...launched, ...recorder, textOptIn(paths), project, ...otherFiles]);

  return {
    dirs: inputs.filter((input) => stat(input)?.isDirectory()),
    files: [...files].flatMap((file) => [file, realPath(file) ?? file]),
  };
}
