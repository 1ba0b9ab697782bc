import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { copyExample, createDemoHome, demoDataDir } from "@/server/demo";
import type { Setup } from "../cli/setup";
import { readInstall } from "../install";
import { locate } from "../locate";
import { PLUGIN_FILES, pluginFile, SHIPPED_FOLDER } from "../recorder/files";
import { recorderFolder } from "../recorder/places";
import { survey } from "../survey";
import { SampleGateway } from "./gateway";

/** Lays out the OpenClaw side of `examples/demo`. */
export async function layOutDemo(home = createDemoHome()): Promise<Setup> {
  const bundled = path.join(home, "bundled");
  const skills = path.join(home, "skills");
  copyExample("state", path.join(home, ".openclaw"));
  copyExample("bundled", bundled);
  copyExample("bundled-plugins", path.join(home, "extensions"));
  copyExample("skills", skills);

  const host = {
    cwd: home,
    env: { HOME: home, OPENCLAW_BUNDLED_HOOKS_DIR: bundled, OPENCLAW_BUNDLED_SKILLS_DIR: skills },
  };
  const recorder = recorderFolder(locate(host));
  mkdirSync(recorder, { recursive: true });
  for (const name of PLUGIN_FILES)
    writeFileSync(path.join(recorder, name), pluginFile(SHIPPED_FOLDER, name) ?? "");
  const sample = new SampleGateway(survey(await readInstall(host), null));
  return { host, dataDir: demoDataDir(home), offline: true, sample };
}
