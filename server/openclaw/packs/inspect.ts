import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { refuse } from "@/server/errors";
import type { Host } from "@/server/host";
import { code } from "@/server/wording";
import { findBinary } from "../binaries";
import { archiveFiles, folderFiles, type PackFiles } from "./archive";
import { readContents, type PackContents } from "./contents";
import { run, type Progress } from "./run";
import type { PackSource } from "./source";

/** With the user's own npm, as OpenClaw does it, so that their registry and its credentials apply. */
async function npmFiles(spec: string, host: Host, progress: Progress): Promise<PackFiles> {
  const npm =
    findBinary(host, "npm") ?? refuse("`npm` is not on PATH, and OpenClaw needs it to fetch a package.");
  const cwd = await mkdtemp(path.join(tmpdir(), "hookscope-pack-"));
  try {
    const flags = ["--ignore-scripts", "--prefer-online", "--no-update-notifier", "--loglevel=error"];
    const fetched = await run([npm, "pack", ...flags, "--", spec], { ...host, cwd }, progress);
    const [archive] = await readdir(cwd);
    if (!fetched || !archive) refuse(`npm could not fetch ${code(spec)}. Its output says why.`);
    return await archiveFiles(path.join(cwd, archive), progress.signal);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

/** What a source holds. OpenClaw's command has no dry run, and asks for trust before it would say. */
export async function inspect(
  { kind, text }: PackSource,
  host: Host,
  progress: Progress,
): Promise<PackContents> {
  if (kind === "path") return readContents(folderFiles(text));
  return readContents(
    await (kind === "npm" ? npmFiles(text, host, progress) : archiveFiles(text, progress.signal)),
  );
}
