// Module hooks for what the gateway's loader never needs: a draft, and TypeScript on a Node too old for it.
import { readFile } from "node:fs/promises";
import type { InitializeHook, LoadHook } from "node:module";
import { fileURLToPath } from "node:url";
import type { Job } from "./protocol";

export type LoaderData = Pick<Job, "url" | "draft"> & { stripsTypes: boolean };

const withoutQuery = (url: string) => url.replace(/[?#].*/s, "");

export function draftAt(url: string, job: Pick<Job, "url" | "draft">): string | undefined {
  return withoutQuery(url) === withoutQuery(job.url) ? job.draft : undefined;
}

/** With the library that newer Nodes use, so the same syntax is refused and every line stays in place. */
async function stripTypes(source: string, filename: string): Promise<string> {
  const { transformSync } = (await import("@swc/wasm-typescript")).default;
  try {
    return transformSync(source, { mode: "strip-only", filename }).code;
  } catch (thrown) {
    const { message, startLine } = thrown as { message: string; startLine: number };
    const error = new SyntaxError(message);
    error.stack = `${filename}:${startLine}\n\nSyntaxError: ${message}`;
    throw error;
  }
}

let data: LoaderData;

export const initialize: InitializeHook<LoaderData> = (given) => {
  data = given;
};

export const load: LoadHook = async (url, context, next) => {
  const file = withoutQuery(url);
  const mustStrip = !data.stripsTypes && /^file:.*\.[cm]?ts$/.test(file) && !file.includes("/node_modules/");
  let source = draftAt(url, data);
  if (mustStrip)
    source = await stripTypes(source ?? (await readFile(new URL(file), "utf8")), fileURLToPath(file));
  if (source === undefined) return next(url, context);

  // Given the source, Node reads no file, and still decides between a module and CommonJS as it always does.
  const withSource = { ...context, source };
  const { format } = await next(mustStrip ? file.replace(/ts$/, "js") : url, withSource);
  return { format, source };
};
