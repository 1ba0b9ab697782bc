import { realpathSync } from "node:fs";
import type { Runtime, Session } from "node:inspector";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Evidence } from "./align";
import { dig, type Generation, type Handler } from "./internals";

const PROBE = "hookscope.recorder.probe";
/** Only the hook loader imports a file under such a URL, so no other hook can share that copy of it. */
const LOADER_URL = /\?t=[\d.]+&c=[\d.]+&s=\d+$/;

/** A session on its own thread answers before `post` returns. */
function ask(session: Session, method: string, params: object = {}): unknown {
  let answer: unknown;
  session.post(method, params, (_error, result) => (answer = result));
  if (answer === undefined) throw new Error(`The inspector did not answer ${method}.`);
  return answer;
}

function scriptIdOf(session: Session, handler: Handler): unknown {
  Reflect.set(globalThis, Symbol.for(PROBE), handler);
  const found = ask(session, "Runtime.evaluate", { expression: `globalThis[Symbol.for("${PROBE}")]` });
  const { internalProperties } = ask(session, "Runtime.getProperties", {
    objectId: dig(found, "result", "objectId"),
    ownProperties: true,
  }) as Runtime.GetPropertiesReturnType;
  const location = internalProperties?.find(({ name }) => name === "[[FunctionLocation]]");
  return dig(location, "value", "value", "scriptId");
}

function readScripts(handlers: Handler[]) {
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  const urls = new Map<unknown, string>();
  session.connect();
  try {
    session.on("Debugger.scriptParsed", ({ params }) => {
      // A `sourceURL` comment changes `url`, but not the name that Node gave.
      const { embedderName } = params as { embedderName?: string };
      urls.set(params.scriptId, embedderName || params.url);
    });
    ask(session, "Debugger.enable");
    const definedIn = new Map(handlers.map((handler) => [handler, urls.get(scriptIdOf(session, handler))]));
    return { urls: [...urls.values()], definedIn };
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(PROBE));
    session.disconnect();
  }
}

/** Every folder above a script: a hook's handler may be a link to a file further down. */
function foldersOf(script: string): string[] {
  const file = script.startsWith("file:///") ? fileURLToPath(script) : script;
  const folder = path.dirname(file);
  return folder === file ? [] : [folder, ...foldersOf(folder)];
}

/**
 * Asks V8 which files it has compiled and where each handler was defined. This opens no port and runs no hook's
 * code, but holds the process up while V8 lists its scripts.
 */
export function inspect({ registrations, discovery }: Generation): Evidence {
  const { urls, definedIn } = readScripts([...new Set(registrations.map(({ handler }) => handler))]);
  // V8 may have collected the script of a CommonJS file that only re-exports.
  const required = Object.keys(createRequire(process.execPath).cache);
  const imported = new Set([...urls, ...required].flatMap(foldersOf));
  const folders = new Map(discovery?.sources.map((source) => [source, realFolderOf(source.filePath)]));

  const ownFiles = [...definedIn].flatMap(([handler, url = ""]) =>
    LOADER_URL.test(url) ? [[handler, new Set(foldersOf(url))] as const] : [],
  );
  const homes = new Map(ownFiles);

  return (source, handler) => {
    const folder = folders.get(source);
    return folder === undefined || (homes.get(handler) ?? imported).has(folder);
  };
}

function realFolderOf(file: string): string | undefined {
  try {
    return realpathSync(path.dirname(file));
  } catch {
    return undefined;
  }
}
