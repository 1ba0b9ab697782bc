import { ChildProcess } from "node:child_process";
import { writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { Report } from "./protocol";

const REPORT_FD = 3;
const MAX_PIECE = 64 * 1024;

/** At once, since the handler's next step may be never to yield again. */
export function report(message: Report): void {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < line.length;) sent += writeSync(REPORT_FD, line, sent);
}

/** Two pipes would lose the order of the two streams, and all that was queued when a handler began to spin. */
export function reportOutput(): void {
  for (const stream of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    process[stream]._writev = undefined;
    process[stream]._write = (chunk: string | Buffer, _encoding, done) => {
      const text = typeof chunk === "string" ? chunk : decoder.write(chunk);
      for (let at = 0; at < text.length; at += MAX_PIECE)
        report({ type: "output", stream, text: text.slice(at, at + MAX_PIECE) });
      done();
    };
  }
}

interface Spawner {
  spawn: (this: ChildProcess, options: { detached?: boolean }) => unknown;
}

/** The processes that the handler has running. Every asynchronous way to start one ends in this method. */
export function watchProcesses(): ReadonlySet<ChildProcess> {
  const running = new Set<ChildProcess>();
  const prototype = ChildProcess.prototype as unknown as Spawner;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const result = spawn.call(this, options);
    if (this.pid === undefined) return result;
    if (options.detached) report({ type: "detached", pid: this.pid });
    running.add(this.once("exit", () => running.delete(this)));
    // Even one that the handler let go of is waited for, so that its work is not cut short.
    this.unref = () => undefined;
    return result;
  };
  return running;
}
