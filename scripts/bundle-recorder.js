import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const SOURCE = "recorder/openclaw";
const PLACEHOLDER = "<build>";

/** Writes the OpenClaw plugin as a folder that works wherever it is copied. Not minified, so it can be audited. */
export async function bundleRecorder(folder) {
  const { outputFiles } = await build({
    entryPoints: [`${SOURCE}/index.ts`],
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: "node22",
    charset: "utf8",
    define: { RECORDER_BUILD: JSON.stringify(PLACEHOLDER) },
    banner: { js: "// Hookscope's recorder for OpenClaw. `hookscope recorder uninstall` removes it." },
    logLevel: "warning",
  });
  const code = outputFiles[0].text;
  const manifest = readFileSync(`${SOURCE}/openclaw.plugin.json`, "utf8");
  const hash = createHash("sha256").update(code).update(manifest).digest("hex").slice(0, 12);
  const description = {
    name: JSON.parse(manifest).id,
    // Not Hookscope's version, so that an upgrade which leaves the recorder alone changes none of its files.
    version: `1.0.0+${hash}`,
    private: true,
    license: "MIT",
    type: "module",
    openclaw: { extensions: ["./index.js"] },
  };

  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "index.js"), code.replace(PLACEHOLDER, hash));
  writeFileSync(path.join(folder, "openclaw.plugin.json"), manifest);
  writeFileSync(path.join(folder, "package.json"), `${JSON.stringify(description, null, 2)}\n`);
}
