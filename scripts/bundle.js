import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { deferParsers } from "./bundle-deferred.js";
import { bundleRecorder } from "./bundle-recorder.js";
import { bundleTestChild } from "./bundle-test-child.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { main: "server/cli/main.ts", "bootstrap-worker": "server/openclaw/bootstrap/worker.ts" },
  outdir: "dist",
  bundle: true,
  // Each command is a dynamic import, and so loads only the chunks that it needs.
  splitting: true,
  format: "esm",
  // Less to parse at each start. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20.20",
  plugins: [deferParsers],
  external: Object.keys(dependencies),
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
});
await bundleRecorder("dist/recorder/openclaw");
await bundleTestChild("dist/test-child");
