import { cpSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createDemoHome, demoDataDir } from "@/server/demo";
import { PACKAGE_DIR } from "@/server/package";
import type { Setup } from "../cli/setup";
import { readInstall } from "../install";
import { locate } from "../locate";
import { PLUGIN_FILES, pluginFile, SHIPPED_FOLDER } from "../recorder/files";
import { recorderFolder } from "../recorder/places";
import { survey } from "../survey";
import { SampleGateway } from "./gateway";

const FILES_AGE_MS = 2 * 24 * 60 * 60 * 1000;

/** Lays out the OpenClaw side of `examples/demo`. */
export async function layOutDemo(home = createDemoHome()): Promise<Setup> {
  const example = path.join(PACKAGE_DIR, "examples", "demo");
  const bundled = path.join(home, "bundled");
  cpSync(path.join(example, "state"), path.join(home, ".openclaw"), { recursive: true });
  cpSync(path.join(example, "bundled"), bundled, { recursive: true });
  // Runs from before a handler was written would not count against it.
  const written = new Date(Date.now() - FILES_AGE_MS);
  for (const file of readdirSync(home, { recursive: true, encoding: "utf8" })) {
    if (/handler\.[jt]s$/.test(file)) utimesSync(path.join(home, file), written, written);
  }

  const host = { cwd: home, env: { HOME: home, OPENCLAW_BUNDLED_HOOKS_DIR: bundled } };
  const recorder = recorderFolder(locate(host));
  mkdirSync(recorder, { recursive: true });
  for (const name of PLUGIN_FILES)
    writeFileSync(path.join(recorder, name), pluginFile(SHIPPED_FOLDER, name) ?? "");
  const sample = new SampleGateway(survey(await readInstall(host), null));
  return { host, dataDir: demoDataDir(home), offline: true, sample };
}
