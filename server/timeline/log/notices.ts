import type { Store } from "../database";
import { selectNamed } from "../queries";
import { toEntry, type Entry } from "../rows";
import { save } from "../save";
import type { Sighting } from "../sighting";
import type { Batch, Log } from "./batch";
import type { Gap } from "./gaps";
import { MAX_LINE_BYTES } from "./lines";

const SKIPPED = "log lines skipped";
const UNREADABLE = "log unreadable";
const GAP = "log gap";

/** For this long, more of the same trouble goes into the same row. */
const SKIPPED_ROW_MS = 60 * 60 * 1000;
const UNREADABLE_ROW_MS = 24 * 60 * 60 * 1000;

/** The lines themselves are left out: what cannot be parsed may hold anything. */
export async function noteSkippedLines(store: Store, log: Log, batch: Batch): Promise<void> {
  const [line] = batch.unreadableLines;
  if (line === undefined) return;
  const { file } = batch;
  const recent = await findRecent(store, SKIPPED, file, SKIPPED_ROW_MS);
  const before = recent?.happening[0];
  const count = Number(before?.context?.count ?? 0) + batch.unreadableLines.length;
  // A long log's last lines are read before the rest.
  const firstLine = String(Math.min(line, Number(before?.context?.firstLine ?? line)));
  const skipped =
    count === 1
      ? `Line ${firstLine} of ${file} was skipped.`
      : `${count} lines of ${file} were skipped, the first at line ${firstLine}.`;
  const rule = batch.isUtf16
    ? "The file is saved as UTF-16. Save it as UTF-8, and it is read again."
    : `Each line must be one log entry in UTF-8 JSON, of at most ${MAX_LINE_BYTES / 2 ** 20} MiB.`;
  const sighting = notice(log, SKIPPED, `${skipped} ${rule}`, { file, count: String(count), firstLine });
  await save(store, [{ id: recent?.id, happening: [{ ...sighting, time: before?.time ?? sighting.time }] }]);
}

export async function noteUnreadableLog(store: Store, log: Log, reason: string): Promise<void> {
  if (await findRecent(store, UNREADABLE, log.path, UNREADABLE_ROW_MS)) return;
  const detail = `${log.path} cannot be read: ${reason}. Its events will appear once it can be.`;
  await save(store, [{ happening: [notice(log, UNREADABLE, detail, { file: log.path })] }]);
}

export async function noteGap(store: Store, log: Log, gap: Gap): Promise<void> {
  const isCertain = gap.cause === "compressed" || gap.unreadBytes > 0;
  const sighting = notice(log, GAP, describeGap(log, gap), { file: log.path });
  await save(store, [{ happening: [{ ...sighting, failed: isCertain }] }]);
}

function describeGap({ path }: Log, gap: Gap): string {
  if (gap.cause === "compressed")
    return `${gap.archive} was compressed before it was read, so its events are missing.`;
  const what = `${path}, or a copy of it, was truncated, rewritten, compressed or deleted`;
  if (gap.unreadBytes === 0) return `${what}. Events that were logged after it was last read may be missing.`;
  const unread = `at least ${gap.unreadBytes.toLocaleString("en")} bytes unread`;
  return `${what} with ${unread}. The events of any such lines that it no longer holds are missing.`;
}

function notice({ source }: Log, event: string, detail: string, context: Record<string, string>): Sighting {
  return { source, time: Date.now(), moment: "start", kind: "notice", event, failed: true, detail, context };
}

async function findRecent(store: Store, name: string, file: string, age: number): Promise<Entry | undefined> {
  const rows = await selectNamed(store, name)
    .where("time", ">", Date.now() - age)
    .execute();
  return rows.map(toEntry).find(({ happening }) => happening[0].context?.file === file);
}
