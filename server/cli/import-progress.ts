import { once } from "node:events";
import { basename } from "node:path";
import type { Timeline } from "@/server/timeline/timeline";
import { plain } from "./terminal";

const REDRAW_MS = 250;

/** Waits for an import, or for Ctrl-C. A terminal is shown how far a long one has come. */
export async function showingProgress(timeline: Timeline, importing: Promise<void>, signal?: AbortSignal) {
  const { stderr } = process;
  let shown = "";
  function show(text: string): void {
    if (!stderr.isTTY || text === shown) return;
    stderr.cursorTo(0);
    stderr.clearLine(0);
    stderr.write((shown = text));
  }
  const redraw = setInterval(() => {
    const [log] = timeline.imports();
    show(
      log ? `Reading ${plain(basename(log.path))}: ${Math.floor((100 * log.bytesRead) / log.bytes)}%` : "",
    );
  }, REDRAW_MS);
  try {
    await Promise.race([importing, ...(signal ? [once(signal, "abort")] : [])]);
  } finally {
    clearInterval(redraw);
    show("");
  }
}
