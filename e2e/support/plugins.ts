import path from "node:path";
import type { Files } from "./home";

/** A plugin that is named after its folder, and whose `register(api)` has this body. */
export function pluginFiles(dir: string, body = "", manifest: object = {}): Files {
  const id = path.basename(dir);
  const openclaw = { extensions: ["./index.js"] };
  return {
    [`${dir}/package.json`]: JSON.stringify({ name: id, version: "1.0.0", type: "module", openclaw }),
    [`${dir}/openclaw.plugin.json`]: JSON.stringify({
      id,
      activation: { onStartup: true },
      configSchema: { type: "object" },
      ...manifest,
    }),
    [`${dir}/index.js`]: `export default { register(api) {\n${body}\n} };\n`,
  };
}

/** A bundle, whose hooks are the folders under its `hooks`. */
export const bundleFiles = (dir: string): Files => ({
  [`${dir}/.codex-plugin/plugin.json`]: JSON.stringify({ name: path.basename(dir) }),
});
