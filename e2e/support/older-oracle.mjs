// Answers for an older release with its own code: what `hooks list --json` prints, and what its loader logs.
// Importing that code takes ten seconds, so one process serves many installs: each line of its input is
// `{cwd, env}`. Usage: node older-oracle.mjs PACKAGE_DIR
import { readdirSync, readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import path from "node:path";
import { createInterface } from "node:readline";

const dist = path.join(process.argv[2], "dist");

// The list would load every plugin that ships with OpenClaw, and none of them brings a hook folder.
const NO_BUNDLED_PLUGINS = {
  OPENCLAW_BUNDLED_PLUGINS_DIR: path.join(dist, "bundled"),
  OPENCLAW_DISABLE_BUNDLED_PLUGINS: "1",
};
Object.assign(process.env, NO_BUNDLED_PLUGINS);

const CHUNKS = /^(dotenv|io|hooks-cli|loader|gateway-cli|utils|logger)-[\w-]+\.js$/;
const WANTED =
  `loadCliDotEnv createConfigIO buildHooksReport formatHooksList loadInternalHooks setLoggerOverride
  relocate`.split(/\s+/);
const declares = (source, name) => source.includes(`function ${name}(`);

/** The one path that the hook code works out as it is imported. */
const relocatable = (source) =>
  source.replace(
    /^(?:const|let) CONFIG_DIR = resolveConfigDir\(\);/m,
    "let CONFIG_DIR = resolveConfigDir(); function relocate() { CONFIG_DIR = resolveConfigDir(); }",
  );

// The release's chunks have hashed names and export little, but its functions keep their own names.
const patched = new Map();
for (const file of readdirSync(dist).filter((name) => CHUNKS.test(name))) {
  const source = relocatable(readFileSync(path.join(dist, file), "utf8"));
  const names = WANTED.filter((name) => declares(source, name));
  if (names.length > 0) patched.set(file, `${source}\nexport const internals = { ${names.join()} };`);
}
registerHooks({
  load(url, context, next) {
    const source = url.includes("/openclaw/dist/") && patched.get(path.basename(url));
    return source ? { format: "module", source, shortCircuit: true } : next(url, context);
  },
});

const real = {};
for (const file of patched.keys()) Object.assign(real, (await import(path.join(dist, file))).internals);
real.setLoggerOverride({ level: "silent", consoleLevel: "debug" });

async function answer() {
  real.loadCliDotEnv({ quiet: true });
  real.relocate();
  let config;
  try {
    config = real.createConfigIO().loadConfig();
  } catch {
    return console.log("--- invalid");
  }
  const report = real.buildHooksReport(config);
  console.log(`--- list ${JSON.stringify(JSON.parse(real.formatHooksList(report, { json: true })))}`);
  await real.loadInternalHooks(config, report.workspaceDir);
}

for await (const line of createInterface({ input: process.stdin })) {
  const { cwd, env } = JSON.parse(line);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env, NO_BUNDLED_PLUGINS);
  process.chdir(cwd);
  await answer();
  console.log("--- done");
}
process.exit(0);
