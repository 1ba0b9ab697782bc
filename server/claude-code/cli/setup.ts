import { dataDirOf, thisHost, type CommonOptions } from "@/server/cli/options";
import { Failure } from "@/server/errors";
import { stat } from "@/server/files";
import { showPath } from "@/server/host";
import { claudeHost } from "../locate";
import type { ClaudeHost } from "../model";

/** The project that a command works on, and where Hookscope keeps its own data. */
export interface Setup {
  host: ClaudeHost;
  dataDir: string;
}

export function realSetup({ project }: Omit<CommonOptions, "agent">): Setup {
  const host = claudeHost(thisHost(), project);
  // A typing mistake must not pass a check, or have settings written into a new folder.
  if (project !== undefined && (project.trim() === "" || !stat(host.project)?.isDirectory())) {
    const given = project.trim() === "" ? "it is empty" : `there is none at ${showPath(host, host.project)}`;
    throw new Failure("not-found", `\`--project\` takes a folder, and ${given}.`);
  }
  return { host, dataDir: dataDirOf(host) };
}

export async function setUp(options: Omit<CommonOptions, "agent">): Promise<Setup> {
  return options.demo ? (await import("../demo/home")).layOutDemo() : realSetup(options);
}
