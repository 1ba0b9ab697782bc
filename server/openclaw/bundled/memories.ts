import path from "node:path";
import { MAX_MEMORY_BYTES, type Memory, type MemoryPage } from "@/lib/bundled";
import { foldForSearch } from "@/lib/event-filter";
import { describeSession } from "@/lib/event-text";
import { Failure } from "@/server/errors";
import type { Mask } from "@/server/mask";
import { code } from "@/server/wording";
import type { Install } from "../install";
import { decodeSessionKey } from "../timeline/session-key";
import { inTurns, listMemories, MEMORY_NAME } from "./memory-folder";
import { parseMemory } from "./memory-text";
import { findAgent, memoryDirIn } from "./places";
import { readSlice } from "./slice";

const PAGE_SIZE = 25;
const EXCERPT_LENGTH = 160;
const EXCERPT_LEAD = 30;

interface MemoryQuery {
  agent?: string;
  search?: string;
  cursor?: number | null;
}

export function readMemory(install: Install, { agent, name }: { agent?: string; name: string }): Memory {
  const dir = memoryDirIn(findAgent(install, agent));
  const memory = MEMORY_NAME.test(name) ? load(dir, name, install.mask) : null;
  if (!memory) throw new Failure("not-found", `${code(dir)} has no file of that name from session-memory.`);
  return memory;
}

/** The search runs on the masked text, so that it cannot be used to spell a secret out. */
export async function memoryPage(
  install: Install,
  query: MemoryQuery,
  signal?: AbortSignal,
): Promise<MemoryPage> {
  const agent = findAgent(install, query.agent);
  const dir = memoryDirIn(agent);
  const { names, counts } = await listMemories(dir, signal);
  const search = fold(query.search ?? "").trim();

  const page: MemoryPage = { agent: agent.id, dir, memories: [], nextCursor: null, counts };
  for await (const [index, name] of inTurns([...names.entries()].slice(query.cursor ?? 0), signal)) {
    const memory = loadIfStillThere(dir, name, install.mask);
    const excerpt = memory && excerptFor(memory, search);
    if (!memory || excerpt === null) continue;
    if (page.memories.length === PAGE_SIZE) return { ...page, nextCursor: index };
    const { written, sessionKey, session, source, reason } = memory;
    page.memories.push({ name, written, sessionKey, session, source, reason, excerpt });
  }
  return page;
}

function load(dir: string, name: string, mask: Mask): Memory | null {
  const file = path.join(dir, name);
  const slice = readSlice(file, "head", MAX_MEMORY_BYTES);
  if (!slice) return null;
  const isCut = slice.size > MAX_MEMORY_BYTES;
  // Cut at a line's end: half a secret would escape the mask.
  const bytes = isCut ? slice.bytes.subarray(0, slice.bytes.lastIndexOf("\n") + 1) : slice.bytes;
  const parsed = parseMemory(new TextDecoder().decode(bytes));
  if (!parsed) return null;

  const { stamp, sessionId, source, reason, turns } = parsed;
  const sessionKey = mask(parsed.sessionKey);
  return {
    name,
    file,
    written: mask([stamp.date, stamp.clock, stamp.zone].filter(Boolean).join(" ")),
    sessionKey,
    session: decodeSessionKey(sessionKey),
    sessionId: sessionId && mask(sessionId),
    source: source && mask(source),
    reason: reason && mask(reason),
    turns: turns.map(({ role, text }) => ({ role, text: mask(text) })),
    isCut,
  };
}

function loadIfStillThere(dir: string, name: string, mask: Mask): Memory | null {
  try {
    return load(dir, name, mask);
  } catch {
    return null;
  }
}

const oneLine = (text: string) => text.replace(/\s+/g, " ");
const fold = (text: string) => foldForSearch(oneLine(text));

/** Null if the memory does not match. */
function excerptFor(memory: Memory, search: string): string | null {
  const { name, written, sessionKey, session, sessionId, source, reason, turns } = memory;
  const turn = turns.find(({ text }) => fold(text).includes(search));
  if (turn) return around(turn.text, search);
  const labels = [name, written, sessionKey, describeSession(session), sessionId, source, reason];
  return labels.some((label) => fold(label ?? "").includes(search)) ? around(turns[0]?.text ?? "", "") : null;
}

function around(text: string, search: string): string {
  const line = oneLine(text).normalize();
  const start = Math.max(0, fold(line).indexOf(search) - EXCERPT_LEAD);
  const end = start + EXCERPT_LENGTH;
  const whole = line.slice(start, end).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${whole}${end < line.length ? "…" : ""}`;
}
