// Runs the real release's file search and budget on the cases in a JSON file, and replaces them with the answers.
// Usage: node bootstrap-oracle.mjs PACKAGE_DIR CASES_FILE
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const [packageDir, casesFile] = process.argv.slice(2);
const dist = path.join(packageDir, "dist");

async function internal(prefix, name) {
  const declares = (file) => readFileSync(path.join(dist, file), "utf8").includes(`function ${name}(`);
  const chunk = readdirSync(dist).find((file) => file.startsWith(prefix) && declares(file));
  return Object.values(await import(path.join(dist, chunk))).find((value) => value?.name === name);
}

const load = await internal("workspace-", "loadExtraBootstrapFilesWithDiagnostics");
const fit = await internal("bootstrap-", "buildBootstrapContextFiles");
const { searches = [], cuts = [] } = JSON.parse(readFileSync(casesFile, "utf8"));

const answers = [];
for (const { workspace, pattern } of searches) {
  const { files } = await load(workspace, [pattern]);
  answers.push([...new Set(files.map((file) => path.relative(workspace, file.path)))]);
}
for (const { name, text, limit } of cuts) {
  const [file] = fit([{ name, path: name, content: text }], { maxChars: limit, totalMaxChars: 1e9 });
  answers.push(file?.content.length ?? 0);
}
writeFileSync(casesFile, JSON.stringify(answers));
process.exit(0);
