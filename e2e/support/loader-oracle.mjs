// Runs the real release's hook loader as the gateway does, without the half minute that a gateway takes.
// The loader logs each hook that it loads. Usage: node loader-oracle.mjs PACKAGE_DIR
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const dist = path.join(process.argv[2], "dist");

/** The release's chunks have hashed names and minified exports, but its functions keep their own names. */
async function internal(prefix, name) {
  const declares = (file) => readFileSync(path.join(dist, file), "utf8").includes(`function ${name}(`);
  const chunk = readdirSync(dist).find((file) => file.startsWith(prefix) && declares(file));
  return Object.values(await import(path.join(dist, chunk))).find((value) => value?.name === name);
}

const config = (await internal("io.runtime-", "loadConfig"))();
const workspace =
  (await internal("agent-scope-config-", "tryResolveConfiguredAgentWorkspaceDir"))(config) ??
  (await internal("workspace-default-", "resolveDefaultAgentWorkspaceDir"))();
const prepare = await internal("loader-", "prepareInternalHooks");

await prepare(config, workspace, { failureMode: "best-effort" });
console.log("--- reload");
await prepare(config, workspace).catch(() => console.log("--- refused"));
process.exit(0);
