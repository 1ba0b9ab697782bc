import { isBuiltin } from "node:module";

// The gateway runs on Node 24 and Hookscope may not. These tables make up the difference from Node 20.

const NEWER_BUILTINS = new Set(["node:sqlite", "node:sea", "node:test", "node:test/reporters"]);

const NEWER_GLOBALS = new Set(
  `AsyncDisposableStack CloseEvent DisposableStack Float16Array Iterator Navigator SuppressedError URLPattern
   WebSocket navigator`.split(/\s+/),
);

/** Only these modules have their names checked: others are slow to load, or print a warning. */
const NEWER_EXPORTS = new Map(
  Object.entries({
    child_process: [],
    crypto: ["argon2", "argon2Sync", "decapsulate", "encapsulate", "randomUUIDv7"],
    events: [],
    fs: ["Utf8Stream", "glob", "globSync", "mkdtempDisposableSync"],
    "fs/promises": ["glob", "mkdtempDisposable"],
    http: ["CloseEvent", "MessageEvent", "WebSocket", "setGlobalProxyFromEnv"],
    https: [],
    os: [],
    path: [],
    url: ["URLPattern", "fileURLToPathBuffer"],
    util: [
      "convertProcessSignalToExitCode",
      "diff",
      "getCallSites",
      "getSystemErrorMessage",
      "setTraceSigInt",
    ],
  }),
);

/** What Node gives to a CommonJS file and not to an ES module. */
export const COMMONJS_NAMES = new Set(["require", "module", "exports", "__dirname", "__filename"]);

export function isNodeModule(specifier: string): boolean {
  return isBuiltin(specifier) || NEWER_BUILTINS.has(specifier);
}

export function isNodeGlobal(name: string): boolean {
  return name in globalThis || NEWER_GLOBALS.has(name);
}

/** Undefined if the module's names are not known. */
export function builtinExports(specifier: string, name: string): boolean | undefined {
  const newer: string[] | undefined = NEWER_EXPORTS.get(specifier.replace(/^node:/, ""));
  if (!newer) return undefined;
  return name === "default" || newer.includes(name) || name in (process.getBuiltinModule(specifier) ?? {});
}
