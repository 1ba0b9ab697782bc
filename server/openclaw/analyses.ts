// What HOOK.md files and handlers were found to say, kept between processes: parsing them is most of the work.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { CacheFile } from "@/server/cache-file";
import { redactLine } from "@/server/changes/redact/text";
import type { Entry } from "@/server/file-cache";
import { fingerprint } from "@/server/files";
import { hashOf } from "@/server/hash";
import type { Host } from "@/server/host";
import { secretsIn } from "@/server/mask";
import { handlerChecks } from "./assess";
import { unlessBroken } from "./config/error";
import { manifests, type FileRefusal, type HookFolder } from "./discovery/folder";
import type { HandlerCheck } from "./handler/check";
import type { Manifest } from "./hook-md/manifest";
import { valuesOf } from "./hook-md/strays";
import { readOutline, type Outline } from "./install";
import { targetId } from "./locate";
import { maskFor } from "./secrets";

interface Analyses {
  manifests: Entry<Manifest | FileRefusal>[];
  handlers: Entry<HandlerCheck>[];
}

/** A smaller install is quick to read, and a look at it leaves nothing behind. */
const MIN_HOOKS = 20;

/** The sources may be edited at any time, so each process that runs from them counts as a build of its own. */
function thisBuild(): string {
  const file = fileURLToPath(import.meta.url);
  return file.endsWith(".ts") ? randomUUID() : `${file} ${fingerprint(file)} ${process.version}`;
}

function hasSecretField({ written, requires }: Manifest): boolean {
  // Fields that could not be parsed are known only as text.
  const isUnparsed = written.tooLong || written.yamlFault !== null || written.metadataFault !== null;
  if (isUnparsed && written.block.split("\n").some((line) => redactLine(line) !== line)) return true;
  // `requires.env` holds the names of variables, and not their values.
  return secretsIn(valuesOf(written)).some((text) => !requires.env.includes(text));
}

/** A file that could not be read may be readable next time, though it has not changed. */
const wasCutShort = ({ problems }: HandlerCheck) =>
  problems.some(({ summary }) => /Not checked|Cannot check|package\.json/.test(summary));

/**
 * Takes up what an earlier process found. The function that it returns stores what is known by then, less
 * anything that holds a secret. A process that reads other installs too, whose secrets this one cannot know, must
 * say which HOOK.md files and handlers are this one's.
 */
export function recallAnalyses({ host, config }: Outline, dataDir: string, build = thisBuild()) {
  const name = hashOf(targetId(host), 16);
  const file = new CacheFile<Analyses>(path.join(dataDir, "cache", name), build);
  const stored = file.read() ?? { manifests: [], handlers: [] };
  for (const entry of stored.manifests) manifests.add(entry);
  for (const entry of stored.handlers) handlerChecks.add(entry);
  const recalled = new Set<unknown>([...stored.manifests, ...stored.handlers]);

  return (isOwn: (file: string) => boolean = existsSync): void => {
    const mask = maskFor(config);
    const isClean = (text: string) => mask(text) === text;
    const isFitManifest = ({ value }: Entry<Manifest | FileRefusal>) =>
      typeof value !== "string" && isClean(value.written.block) && !hasSecretField(value);
    const isFitHandler = ({ value }: Entry<HandlerCheck>) =>
      !wasCutShort(value) && value.problems.every(({ summary, message }) => isClean(summary + message));

    const hasNews =
      manifests.all().some((entry) => !recalled.has(entry) && isFitManifest(entry)) ||
      handlerChecks.all().some((entry) => !recalled.has(entry) && isFitHandler(entry));
    if (!hasNews) return;
    const isThere = ({ files }: Entry<unknown>) => isOwn(files[0]);
    const kept = {
      manifests: manifests.all().filter(isThere).filter(isFitManifest),
      handlers: handlerChecks.all().filter(isThere).filter(isFitHandler),
    };
    if (kept.handlers.length >= MIN_HOOKS) file.write(kept);
  };
}

/** A console's first reading of an install, which starts from the stored analyses and adds to them. */
export async function readWithAnalyses(
  { host, dataDir, readOnly }: { host: Host; dataDir: string; readOnly: boolean },
  read: () => Promise<HookFolder[]>,
): Promise<void> {
  let store;
  try {
    store = recallAnalyses(readOutline(host), dataDir);
  } catch (error) {
    unlessBroken(error);
  }
  const own = new Set((await read()).flatMap(({ manifestFile, handlerFile }) => [manifestFile, handlerFile]));
  if (!readOnly) store?.((file) => own.has(file));
}
