// Bundling drops the libraries' licences, which must travel with their code. This gathers those of every
// package that the product imports, and of all that these depend on, which is more than the bundles keep.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const SOURCES = ["app", "components", "lib", "server"];
const IMPORT = /(?:from|import)[ (]"((?:@[\w.-]+\/)?[\w.-]+)/g;

const read = (...parts) => readFileSync(path.join(...parts), "utf8");
const manifestOf = (folder) => JSON.parse(read(folder, "package.json"));

function importedPackages() {
  const { dependencies, devDependencies } = manifestOf(".");
  const imported = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /\.(tsx?|css)$/.test(file) && !/\.test\.|fixtures/.test(file))
      .flatMap((file) => [...read(folder, file).matchAll(IMPORT)].map(([, name]) => name)),
  );
  return [...Object.keys(dependencies), ...imported.filter((name) => Object.hasOwn(devDependencies, name))];
}

/** As Node finds it, which `require.resolve` cannot tell for a package that does not export its manifest. */
function folderOf(name, from) {
  const folder = path.join(from, "node_modules", name);
  if (existsSync(folder)) return folder;
  if (from === ".") throw new Error(`${name} is not installed. Run \`npm ci\`.`);
  return folderOf(name, path.dirname(from));
}

function noticeOf(folder) {
  const { name, version, license, author } = manifestOf(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice|third.?party)/i.test(entry.name))
    .map((entry) => read(folder, entry.name).trim());
  const byline = author ? ` Its author is ${author.name ?? author}.` : "";
  const text = texts.join("\n\n") || `The package holds no licence file.${byline}`;
  return `${name} ${version}${license ? ` (${license})` : ""}\n\n${text}`;
}

const folders = new Set(importedPackages().map((name) => folderOf(name, ".")));
for (const folder of folders) {
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) folders.add(folderOf(name, folder));
}
const notices = [...new Set([...folders].map(noticeOf))].sort();
writeFileSync(
  "dist/THIRD-PARTY-NOTICES.txt",
  `${["Hookscope is built with these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
);
