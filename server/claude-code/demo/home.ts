import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { copyExample, createDemoHome, demoDataDir } from "@/server/demo";
import { openDesk } from "../changes";
import type { Setup } from "../cli/setup";
import { openHistory } from "../history";
import { readInstall } from "../install";
import { configDirOf, stateFileOf } from "../locate";
import { spoolFolder } from "../recorder/places";
import { survey } from "../survey";
import { sampleSightings } from "./sessions";

/** Lays out the Claude Code side of `examples/demo`, with the recorder installed and a few sessions behind it. */
export async function layOutDemo(home = createDemoHome()): Promise<Setup> {
  const project = path.join(home, "projects", "shop");
  const env = { HOME: home, PATH: "/usr/bin:/bin" };
  const host = { env, cwd: project, project, managedDir: path.join(home, "managed") };
  const dataDir = demoDataDir(home);

  copyExample("claude-code/user", configDirOf(host));
  copyExample("claude-code/project", path.join(project, ".claude"));
  writeFileSync(
    stateFileOf(host),
    JSON.stringify({ projects: { [project]: { hasTrustDialogAccepted: true } } }),
  );
  await openDesk(host, dataDir).save(
    { kind: "recorder", installed: true },
    { source: "cli", accept: () => true },
  );

  const install = readInstall(host, dataDir);
  // The recorder makes this folder with its first event.
  mkdirSync(spoolFolder(install.paths), { recursive: true, mode: 0o700 });
  const timeline = await openHistory(host, dataDir);
  try {
    for (const sighting of sampleSightings(survey(install))) await timeline.record(sighting);
  } finally {
    await timeline.close();
  }
  return { host, dataDir };
}
