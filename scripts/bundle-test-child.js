import { build } from "esbuild";

/** The process of a test run. It stands alone, since it may run on another Node than the console does. */
export async function bundleTestChild(outdir) {
  await build({
    entryPoints: ["main", "loader"].map((name) => `server/openclaw/test-run/child/${name}.ts`),
    outdir,
    bundle: true,
    // Only a Node that cannot strip types loads the library that does.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.20",
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
}
