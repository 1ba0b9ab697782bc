import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { exportFormat, timelineFilter } from "@/lib/timeline";
import { errnoOf, messageOf } from "@/server/errors";
import { CSV_HEADER, csvLine, jsonLine, matchingEvents } from "@/server/timeline/export";
import type { Timeline } from "@/server/timeline/timeline";

const FORMATS = {
  jsonl: { type: "application/jsonl", head: "", line: jsonLine },
  // Without a byte order mark, Excel does not read a file as UTF-8.
  csv: { type: "text/csv", head: `\uFEFF${CSV_HEADER}`, line: csvLine },
};

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("Invalid input: expected JSON");
    return z.NEVER;
  }
});

/** Strict, since a misspelt field would export more than was meant. */
const exportQuery = z.object({
  format: exportFormat,
  filter: json.pipe(timelineFilter.strict()).default({}),
});

/** Answers the addresses that `exportUrl` makes. */
export async function sendExport(timeline: Timeline, request: IncomingMessage, response: ServerResponse) {
  response.setHeader("Cache-Control", "no-store");
  const { searchParams } = new URL(request.url ?? "", "http://localhost");
  const query = exportQuery.safeParse(Object.fromEntries(searchParams));
  if (!query.success) {
    response.writeHead(400, { "Content-Type": "text/plain; charset=utf-8" });
    response.end(`${z.prettifyError(query.error)}\n`);
    return;
  }

  const { format, filter } = query.data;
  const { type, head, line } = FORMATS[format];
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  response.writeHead(200, {
    "Content-Type": `${type}; charset=utf-8`,
    "Content-Disposition": `attachment; filename="hookscope-events-${stamp}Z.${format}"`,
  });
  async function* lines() {
    yield head;
    for await (const event of matchingEvents(timeline, filter, await timeline.revision())) yield line(event);
  }
  try {
    await pipeline(lines, response);
  } catch (error) {
    // The connection is cut, so a browser shows that the download failed. A cancelled one is no fault.
    if (errnoOf(error) !== "ERR_STREAM_PREMATURE_CLOSE") console.error(`Export failed: ${messageOf(error)}`);
  }
}
