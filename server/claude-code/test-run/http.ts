import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { BlockList } from "node:net";
import * as z from "zod";
import { messageOf } from "@/server/errors";
import { code } from "@/server/wording";
import { OutputLog } from "@/server/workbench/output-log";
import { MAX_OUTPUT_LENGTH } from "@/server/workbench/supervised";
import { FAILURES, type Execution, type Job } from "./command";
import type { Answer } from "./hook-output";

/** Claude Code keeps its own credentials out of headers, even where they are allowed. */
const CREDENTIALS = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];

/** Claude Code sends no hook to these. Loopback is allowed. */
const PRIVATE = new BlockList();
for (const range of [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "fc00::/7",
  "fe80::/10",
]) {
  const [network = "", prefix] = range.split("/");
  PRIVATE.addSubnet(network, Number(prefix), network.includes(":") ? "ipv6" : "ipv4");
}

const options = z.object({
  headers: z.record(z.string(), z.string()).catch({}),
  allowedEnvVars: z.array(z.string()).catch([]),
});

function headersOf({ entry, install }: Job) {
  const { headers, allowedEnvVars } = options.parse(entry.handler);
  const env = new Map(Object.entries({ ...install.host.env, ...install.env }));
  const notes = new Set<string>();
  const secrets: string[] = [];

  function valueOf(name: string): string {
    const value = env.get(name);
    const refusal = CREDENTIALS.includes(name)
      ? "Claude Code never puts its credentials in a header"
      : !allowedEnvVars.includes(name) && "it is not in `allowedEnvVars`";
    if (refusal || !value) {
      notes.add(`${code(`$${name}`)} was sent as empty text: ${refusal || "it is not set"}.`);
      return "";
    }
    secrets.push(value);
    return value;
  }

  const filled = Object.entries(headers)
    .filter(([name]) => !/^(content-length|transfer-encoding)$/i.test(name))
    .map(([name, value]): [string, string] => [
      name.toLowerCase(),
      value
        .replace(/\$\{([A-Z_]\w*)\}|\$([A-Z_][A-Z\d_]*)/g, (_, braced?: string, bare?: string) =>
          valueOf(braced ?? bare ?? ""),
        )
        .replace(/[\r\n\0]/g, ""),
    ]);
  return {
    headers: { "content-type": "application/json", ...Object.fromEntries(filled) },
    notes: [...notes],
    secrets,
  };
}

async function post(job: Job, headers: Record<string, string>, output: OutputLog, signal: AbortSignal) {
  const url = new URL(job.entry.command);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the URL is not HTTP or HTTPS");
  // A lookup cannot be cancelled. Once the signal has fired, it is the fetch that fails.
  const addresses = await Promise.race([
    lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true }),
    once(signal, "abort").then(() => []),
  ]);
  if (addresses.some(({ address, family }) => PRIVATE.check(address, family === 6 ? "ipv6" : "ipv4")))
    throw new Error("Claude Code sends no hook to a private or link-local address");
  const body = JSON.stringify(job.input);
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    output.add({ stream: "stdout", text: part.value });
    if (output.length > MAX_OUTPUT_LENGTH) await reader?.cancel();
  }
  return response;
}

export async function runHttp(job: Job): Promise<Execution> {
  const { headers, notes, secrets } = headersOf(job);
  const output = new OutputLog();
  const timeout = AbortSignal.timeout(Math.ceil(job.limitMs));
  const startedAt = performance.now();
  let httpStatus: number | undefined;
  let failure: Answer["failure"];
  try {
    const response = await post(job, headers, output, AbortSignal.any([timeout, job.signal ?? timeout]));
    httpStatus = response.status;
    if (!response.ok)
      failure = { outcome: "error", message: `The server answered with status ${httpStatus}.` };
    if (output.length > MAX_OUTPUT_LENGTH)
      failure = { outcome: "error", message: "The response is over 1 MiB." };
  } catch (error) {
    const cause = messageOf(error instanceof Error && error.cause ? error.cause : error) || "no connection";
    failure = timeout.aborted
      ? FAILURES.timeout
      : { outcome: "error", message: `The request failed: ${cause}.` };
    if (job.signal?.aborted) failure = FAILURES.cancelled;
  }
  const answer = { exitCode: null, stdout: output.text("stdout"), stderr: "", failure };
  const wasCutOff = job.signal?.aborted || output.length > MAX_OUTPUT_LENGTH;
  return { answer, httpStatus, wasCutOff, output, durationMs: performance.now() - startedAt, notes, secrets };
}
