import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import JSON5 from "json5";
import * as z from "zod";
import { MAX_INPUT_LENGTH, testInput, type TestInput } from "@/lib/test-run";
import { errnoOf, Failure, messageOf, refuse } from "@/server/errors";

/** Comments and indentation may take up room that the input itself may not. */
const MAX_FILE_BYTES = 4 * MAX_INPUT_LENGTH;

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** What a payload file changes of a sample. */
export type Payload = Partial<TestInput> & { event?: string };

/** The rest of an event as a handler gets it, or as `hookscope events --json` prints it, is passed over. */
const wholeEvent = z.object({
  event: z.string().optional(),
  type: z.string().optional(),
  action: z.string().optional(),
  sessionKey: testInput.shape.sessionKey.nullish(),
  context: testInput.shape.context,
});

/** Without a `context`, that is made of the fields which are not the event's own. */
function asEvent(value: object): object {
  if ("context" in value) return value;
  // A message's context has a `timestamp` too, so only a whole event's is its own.
  const own = [...Object.keys(wholeEvent.shape), "messages", ...("action" in value ? ["timestamp"] : [])];
  const fields = Object.entries(value).filter(([name]) => !own.includes(name));
  return { ...value, context: Object.fromEntries(fields) };
}

async function readBytes(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-"
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > MAX_FILE_BYTES) break;
    }
  } catch (cause) {
    const why = CAUSES[errnoOf(cause) ?? ""] ?? messageOf(cause);
    throw new Failure("not-found", `The payload \`${file}\` cannot be read: ${why}.`, { cause });
  }
  return Buffer.concat(chunks);
}

function parse(bytes: Buffer, name: string): unknown {
  if (bytes.length > MAX_FILE_BYTES) refuse(`${name} is over 1 MiB.`);
  if (!isUtf8(bytes) || bytes.includes(0)) refuse(`${name} is not UTF-8 text. Save it as UTF-8.`);
  if (!bytes.toString().trim()) refuse(`${name} is empty.`);
  try {
    return JSON5.parse(bytes.toString());
  } catch (error) {
    const fault = messageOf(error).replace(/^JSON5: (.*) at (\d+):(\d+)$/s, "$1 at line $2, column $3");
    return refuse(`${name} is not valid JSON: ${fault}.`);
  }
}

const nameOf = (file: string) => `The payload \`${file}\``;

/** `-` is standard input. */
export async function readObject(file: string, example: string): Promise<object> {
  const value = parse(await readBytes(file), nameOf(file));
  if (typeof value !== "object" || value === null || Array.isArray(value))
    refuse(`${nameOf(file)} must hold one object, such as ${example}.`);
  return value;
}

/** It holds an event, or else the fields of a context. */
export async function readPayload(file: string): Promise<Payload> {
  const value = await readObject(file, '{ "context": { "content": "Hello" } }');
  const { data, error } = wholeEvent.safeParse(asEvent(value));
  if (!data) refuse(`${nameOf(file)} is not an event: ${z.prettifyError(error)}`);
  const { event, type, action, sessionKey, context } = data;
  return {
    event: type && action ? `${type}:${action}` : event,
    sessionKey: sessionKey ?? undefined,
    context,
  };
}
