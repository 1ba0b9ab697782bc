import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { isObject } from "@/server/changes/json5/values";
import { explained } from "@/server/changes/write";
import { refuse } from "@/server/errors";
import { listFolder, stat } from "@/server/files";
import { setting } from "@/server/host";
import { findBinary } from "../binaries";
import { writtenValue } from "../config/assign";
import type { Install } from "../install";
import { run, type Progress } from "./run";

export const TIME_LIMIT_MS = 10 * 60_000;
export const NO_OPENCLAW =
  "Packs are installed by OpenClaw's own command, which was not found. Put `openclaw` on PATH, or name its package folder in `HOOKSCOPE_OPENCLAW` and put its `node` on PATH.";

const SCRATCH = ".hookscope-pack-";

/** The launcher on PATH knows which Node it was installed for. */
export function openClawCommand({ host, release }: Install): string[] | null {
  const launcher = !setting(host, "HOOKSCOPE_OPENCLAW") && findBinary(host, "openclaw");
  if (launcher) return [launcher];
  const node = findBinary(host, "node");
  return node && release.packageDir ? [node, path.join(release.packageDir, "openclaw.mjs")] : null;
}

/** Takes OpenClaw's backups of this copy too, and whatever a killed console left behind. */
async function sweep(dir: string, own: string) {
  const isStale = (file: string) => Date.now() - (stat(file)?.mtimeMs ?? 0) > 2 * TIME_LIMIT_MS;
  for (const { name } of listFolder(dir).filter((it) => it.name.startsWith(SCRATCH))) {
    const file = path.join(dir, name);
    if (name.startsWith(own) || isStale(file)) await rm(file, { force: true });
  }
}

/**
 * Runs `openclaw plugins …` on a copy of the config, which it is free to rewrite. The copy lies in the config's
 * folder, since the managed hooks follow the config file.
 */
export async function runPluginsCommand(
  install: Install,
  args: string[],
  progress: Progress,
): Promise<boolean> {
  const { host, config, paths } = install;
  const command = openClawCommand(install) ?? refuse(NO_OPENCLAW);
  const name = SCRATCH + randomUUID();
  const put = (ending: string, value: unknown) => {
    const file = path.join(paths.configDir, name + ending);
    return explained(file, writeFile(file, JSON.stringify(value), { mode: 0o600, flag: "wx" }));
  };

  const written = writtenValue(config, []);
  const { plugins = {}, ...rest } = isObject(written) ? written : {};
  try {
    // OpenClaw cannot write to a list of includes, so it refuses any plugin. Otherwise it would first offer the
    // source to a running gateway as one, and the gateway writes the real config.
    await put(".plugins.json", plugins);
    await put(".json", { ...rest, plugins: { $include: [`./${name}.plugins.json`] } });
    const env = { ...host.env, OPENCLAW_CONFIG_PATH: path.join(paths.configDir, `${name}.json`) };
    return await run([...command, "plugins", ...args], { ...host, env }, progress);
  } finally {
    await sweep(paths.configDir, name);
  }
}
