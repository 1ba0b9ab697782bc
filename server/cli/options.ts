import path from "node:path";
import type { ProgramId } from "@/lib/status";
import { userHome, type Host } from "@/server/host";

export interface CommonOptions {
  runtime?: ProgramId;
  profile?: string;
  project?: string;
  offline?: boolean;
  demo?: boolean;
  readOnly?: boolean;
  agent?: string;
  json?: boolean;
}

export function thisHost(): Host {
  return { env: { ...process.env }, cwd: process.cwd() };
}

/** Where Hookscope keeps its own data. */
export function dataDirOf(host: Host): string {
  return path.resolve(host.env.HOOKSCOPE_HOME || path.join(userHome(host), ".hookscope"));
}

/** Aborts on Ctrl-C, or when the process is told to end. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => controller.abort());
  return controller.signal;
}
