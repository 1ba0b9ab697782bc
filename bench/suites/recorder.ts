// What OpenClaw's recorder adds to a handler's run, on the Node that runs the gateway. 5,000 events go through
// a stand-in for the gateway's dispatcher, in turn with the recorder and without, with 20 secrets to mask. For a
// typed hook, 20 are registered and the first handler changes a field. A figure is the median difference, unless
// it says p95, and the run fails unless every handler's run is in the spool.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { buildSync } from "esbuild";
import { installEnv } from "../../e2e/support/openclaw";
import { createHome, removeHomes } from "../../e2e/support/home";
import type { Figure, Suite } from "../figure";

/** Few enough that the spool does not rotate. */
const EVENTS = 5000;

export const measure: Suite = async (scale) => {
  const home = createHome();
  const outfile = path.join(home, "overhead.mjs");
  try {
    // Bundled as the plugin is: tsx names each closure as it is made, which costs more than the recorder does.
    const entryPoints = [path.join(import.meta.dirname, "../recorder-overhead.ts")];
    buildSync({ entryPoints, outfile, bundle: true, platform: "node", format: "esm" });
    const args = [outfile, String(EVENTS * scale)];
    return JSON.parse(execFileSync("node", args, { env: installEnv(home), encoding: "utf8" })) as Figure[];
  } finally {
    removeHomes();
  }
};
