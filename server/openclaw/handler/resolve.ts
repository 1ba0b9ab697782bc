import { dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { exports as exportsOf, imports as importsOf, type Package as PackageMaps } from "resolve.exports";
import type { Disk } from "./disk";
import { foldersAbove, manifestOf, nearestPackage, packageIn, type Package } from "./packages";
import { isNodeModule } from "./platform";
import { doubt, type Fault } from "./problems";

// Node's own resolvers, and import-meta-resolve, remember each package.json for the life of the process.
// A server that used them would never notice an `npm install`.

export interface Request {
  specifier: string;
  by: "import" | "require";
  /** The real path of the file that asks. */
  from: string;
}

export type Resolution =
  { kind: "builtin" } | { kind: "file"; path: string } | { kind: "fault"; fault: Fault };

const FILE_ENDINGS = ["", ".js", ".json", ".node"];
const INDEX_FILES = ["index.js", "index.json", "index.node"];
const LIKELY_ENDINGS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];

export function resolveModule(disk: Disk, request: Request): Resolution {
  const { specifier, by, from } = request;
  if (isNodeModule(specifier)) return { kind: "builtin" };
  if (specifier.startsWith("#")) return resolveAlias(disk, request);

  const isPath = /^\.\.?(\/|$)/.test(specifier) || isAbsolute(specifier);
  if (isPath && by === "require") return resolveFile(disk, request, resolve(dirname(from), specifier));
  if (isPath || (by === "import" && specifier.startsWith("file:"))) {
    return resolveFile(disk, request, fileURLToPath(new URL(specifier, pathToFileURL(from))));
  }

  const scheme = /^[a-z][\w+.-]*:/i.exec(specifier)?.[0];
  if (scheme === undefined) return resolvePackage(disk, request);
  if (scheme === "node:") return unresolved(request, "Node has no such built-in module. Check its spelling.");
  if (scheme === "data:") return unsure("Imports a `data:` URL", "Code in a `data:` URL is not checked.");
  // A URL may hold a password, so only its scheme is shown.
  return unresolved(
    { ...request, specifier: `${scheme}…` },
    `Node does not load \`${scheme}\` modules. Install a package or save the file beside the handler.`,
  );
}

function resolveFile(disk: Disk, request: Request, path: string): Resolution {
  const found = request.by === "require" ? completed(disk, path) : [path].find((file) => disk.isFile(file));
  if (found) return { kind: "file", path: found };

  const stem = /\.[cm]?[jt]s$/.test(path) ? path.slice(0, -extname(path).length) : path.replace(/[\\/]$/, "");
  const ending = LIKELY_ENDINGS.find((candidate) => disk.isFile(stem + candidate));
  if (ending) {
    const meant = request.specifier.replace(/\.[cm]?[jt]s$|\/$/, "") + ending;
    return unresolved(request, `Node needs the file's exact name. Write \`${meant}\`.`);
  }
  if (disk.isFolder(path)) return unresolved(request, `${path} is a folder. Name a file in it.`);
  return unresolved(request, `There is no ${path}. Correct the path or add the file.`);
}

/** The search that `require` makes. */
function completed(disk: Disk, path: string): string | undefined {
  return withEndings(path).find((file) => disk.isFile(file)) ?? entryOf(disk, path);
}

/** The entry of a folder, or of a package without `exports`. */
function entryOf(disk: Disk, folder: string): string | undefined {
  const { main } = manifestOf(packageIn(disk, folder));
  const named = main ? [...withEndings(resolve(folder, main)), ...indexesOf(resolve(folder, main))] : [];
  return [...named, ...indexesOf(folder)].find((file) => disk.isFile(file));
}

function withEndings(path: string): string[] {
  return FILE_ENDINGS.map((ending) => path + ending);
}

function indexesOf(folder: string): string[] {
  return INDEX_FILES.map((name) => join(folder, name));
}

function resolvePackage(disk: Disk, request: Request): Resolution {
  const { specifier, by, from } = request;
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

  const own = nearestPackage(disk, from);
  if (own && manifestOf(own).name === name && manifestOf(own).exports)
    return resolveExport(disk, request, own);

  for (const folder of foldersAbove(from)) {
    const root = join(folder, "node_modules", name);
    const target = join(folder, "node_modules", specifier);
    const installed = packageIn(disk, root);
    if (installed && typeof installed.manifest === "string") {
      return unsure(
        `Cannot check \`${name}\``,
        `${installed.file} is not valid JSON. Reinstall the package.`,
      );
    }
    if (installed && manifestOf(installed).exports) return resolveExport(disk, request, installed);
    if (by === "require") {
      const path = completed(disk, target);
      if (path) return { kind: "file", path };
    }
    if (!disk.isFolder(root)) continue;
    if (specifier !== name) return resolveFile(disk, request, target);
    const path = entryOf(disk, root);
    return path
      ? { kind: "file", path }
      : unresolved(request, `${root} has no entry file. Build or reinstall it.`);
  }
  return notInstalled(disk, request, name);
}

function notInstalled(disk: Disk, request: Request, name: string): Resolution {
  const { specifier, from } = request;
  const isPlugin = (folder: string) => disk.isFile(join(folder, "openclaw.plugin.json"));
  if (/^@?openclaw\b/.test(name) && foldersAbove(from).some(isPlugin)) {
    return unsure(
      `Cannot check \`${name}\``,
      `OpenClaw may supply \`${specifier}\` to a plugin's own files.`,
    );
  }
  if (isNodeModule(`node:${specifier}`)) return unresolved(request, `Write \`node:${specifier}\`.`);
  if (disk.isFile(join(dirname(from), specifier))) {
    return unresolved(request, `Without \`./\` it is the name of a package. Write \`./${specifier}\`.`);
  }
  if (/^[@~]\//.test(specifier)) {
    return unresolved(request, "Node does not read path aliases from tsconfig.json. Write a relative path.");
  }
  return unresolved(
    request,
    `The package \`${name}\` is not installed: install it in ${dirname(from)}, or remove the ${request.by}. ` +
      "Node looks only in the node_modules folders above the file, so a global install does not count.",
  );
}

function resolveExport(disk: Disk, request: Request, owner: Package): Resolution {
  const target = lookUp(exportsOf, request, owner);
  if (target) return resolveTarget(disk, request, owner, target);
  return unresolved(
    request,
    `\`exports\` in ${owner.file} does not offer it to \`${request.by}\`. Use a path listed there.`,
  );
}

function resolveAlias(disk: Disk, request: Request): Resolution {
  const owner = nearestPackage(disk, request.from);
  const target = owner && lookUp(importsOf, request, owner);
  if (!owner || !target) {
    return unresolved(
      request,
      `Add it to \`imports\` in ${owner?.file ?? "a package.json"}, or write a relative path.`,
    );
  }
  if (target.startsWith(".")) return resolveTarget(disk, request, owner, target);
  return isNodeModule(target) ? { kind: "builtin" } : resolvePackage(disk, { ...request, specifier: target });
}

function lookUp(
  map: typeof exportsOf | typeof importsOf,
  { specifier, by }: Request,
  owner: Package,
): string | undefined {
  const options = { require: by === "require", conditions: ["module-sync", "node-addons"] };
  const { name = "", ...maps } = manifestOf(owner);
  // An aliased install sits in a folder that is not named after the package.
  const entry = specifier.startsWith("#") ? specifier : specifier.replace(/^(@[^/]+\/)?[^/]+/, ".");
  try {
    return (map({ name, ...maps } as PackageMaps, entry, options) ?? [])[0];
  } catch {
    return undefined;
  }
}

function resolveTarget(disk: Disk, request: Request, owner: Package, target: string): Resolution {
  const root = dirname(owner.file);
  const path = join(root, target);
  if (disk.isFile(path)) return { kind: "file", path };
  return unresolved(
    request,
    `${owner.file} points to ${relative(root, path)}, which is missing. Build or reinstall the package.`,
  );
}

function unresolved({ specifier, by }: Request, advice: string): Resolution {
  const cause = `Cannot ${by} \`${specifier}\``;
  return {
    kind: "fault",
    fault: { code: "handler-import-unresolved", cause, message: `${cause}. ${advice}` },
  };
}

function unsure(cause: string, message: string): Resolution {
  return { kind: "fault", fault: doubt(cause, message) };
}
