import { isUtf8 } from "node:buffer";
import { MAX_BOOT_BYTES, type BootFile } from "@/lib/bundled";
import { messageOf } from "@/server/errors";
import { realPath } from "@/server/files";
import type { Mask } from "@/server/mask";
import type { Install } from "../install";
import { bootFileIn, findAgent, memoryDirIn } from "./places";
import { readSlice } from "./slice";

export { lastMemoryWrite } from "./memory-folder";

const OPENCLAW_MAX_BYTES = 16 * 1024 * 1024;

export function bootFileOf(install: Install, agentId: string): string {
  return bootFileIn(findAgent(install, agentId));
}

/** Files and folders alike. The command log is left out: each line of it would have the install read again. */
export function watchedByBundled({ roster }: Install): string[] {
  const places = roster.agents.flatMap((agent) => [bootFileIn(agent), memoryDirIn(agent)]);
  return [...new Set(places.flatMap((place) => [place, realPath(place) ?? place]))];
}

/** One for each workspace, in the order that boot-md runs them. */
export function bootFiles({ roster, mask }: Install): BootFile[] {
  const files = new Map<string, BootFile>();
  for (const agent of roster.agents) {
    const file = bootFileIn(agent);
    const shared = files.get(file);
    if (shared) shared.sharedWith.push(agent.id);
    else files.set(file, { agent: agent.id, sharedWith: [], file, ...contentOf(file, mask) });
  }
  return [...files.values()];
}

function contentOf(file: string, mask: Mask): Pick<BootFile, "exists" | "text" | "locked"> {
  const locked = (reason: string) => ({ exists: true, text: "", locked: reason });
  try {
    // boot-md follows a link too.
    const slice = readSlice(realPath(file) ?? file, "head", MAX_BOOT_BYTES);
    if (!slice) return { exists: false, text: "", locked: null };
    if (slice.size > OPENCLAW_MAX_BYTES)
      return locked("It is over 16 MiB, too large to edit here and for OpenClaw to run. Shorten it.");
    if (slice.size > MAX_BOOT_BYTES)
      return locked("It is over 256 KiB, too large to edit here. Open it in an editor.");
    if (!isUtf8(slice.bytes))
      return locked("It is not UTF-8 text, so OpenClaw misreads it. Save it as UTF-8.");
    const text = new TextDecoder().decode(slice.bytes).replace(/\r\n?/g, "\n");
    return { exists: true, text: mask(text), locked: null };
  } catch (error) {
    return locked(messageOf(error));
  }
}
