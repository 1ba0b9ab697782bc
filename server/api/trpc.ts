import { initTRPC, TRPCError, type TRPC_ERROR_CODE_KEY } from "@trpc/server";
import * as z from "zod";
import type { TargetSummary } from "@/lib/status";
import type { TelemetryStatus } from "@/lib/telemetry";
import type { ClaudeHost, Install as ClaudeInstall } from "@/server/claude-code/model";
import type { Survey as ClaudeSurvey } from "@/server/claude-code/survey";
import { Failure, type FailureCode } from "@/server/errors";
import { excessOf } from "@/server/excess";
import type { GatewayControl } from "@/server/openclaw/gateway/control";
import type { Firing } from "@/server/openclaw/gateway/fire";
import type { Restarts } from "@/server/openclaw/gateway/restart";
import type { Rpc } from "@/server/openclaw/gateway/rpc";
import type { GatewayView } from "@/server/openclaw/gateway/types";
import type { Sources } from "@/server/openclaw/overview/sources";
import type { PackJobs } from "@/server/openclaw/packs/jobs";
import type { RemoteBook } from "@/server/openclaw/remote/book";
import type { Contact } from "@/server/openclaw/remote/contact";
import type { Skills } from "@/server/openclaw/skills/shelf";
import type { Survey } from "@/server/openclaw/survey";
import type { Target } from "@/server/target";
import type { Timeline } from "@/server/timeline/timeline";
import type { TestBench } from "@/server/workbench/test-bench";

export interface OpenClawPart {
  survey(agent?: string): Survey;
  gatewayView(): GatewayView;
  /** Null unless this target's own gateway is connected. The demo's gives sample replies. */
  rpc(): Rpc | null;
  sources(): Sources;
  restarts: Restarts;
  gateway: GatewayControl;
  packs: PackJobs;
  skills: Skills;
  firing: Firing;
  tests: TestBench;
}

export interface ClaudeCodePart {
  host: ClaudeHost;
  dataDir: string;
  install(): ClaudeInstall;
  survey(): ClaudeSurvey;
}

/** One target, with the part that only its own program's procedures use. */
export interface TargetContext {
  target: Target;
  timeline: Timeline;
  /** Calls back whenever the status or a report may have changed. Returns the way to stop. */
  onStateChange: (listener: () => void) => () => void;
  openClaw?: OpenClawPart;
  /** Takes the place of `openClaw` for a gateway whose files are out of reach. */
  remoteGateway?: Pick<Contact, "rpc" | "view" | "mask" | "sources">;
  remotes?: RemoteBook;
  claudeCode?: ClaudeCodePart;
}

export interface ApiContext extends TargetContext {
  targets: () => Promise<TargetSummary[]>;
  telemetry: () => Promise<TelemetryStatus>;
}

export const MAX_REQUEST_BYTES = 2 * 1024 * 1024;
export const MAX_BATCH_CALLS = 20;

const t = initTRPC.context<ApiContext>().create({
  // Otherwise errors carry their stack to the browser.
  isDev: false,
  errorFormatter: ({ shape, error }) =>
    error.code === "PAYLOAD_TOO_LARGE"
      ? { ...shape, message: "The request is over the limit of 2 MiB." }
      : shape,
  sse: { ping: { enabled: true, intervalMs: 15_000 }, client: { reconnectAfterInactivityMs: 40_000 } },
});

const CODES: Record<FailureCode, TRPC_ERROR_CODE_KEY> = {
  "not-found": "NOT_FOUND",
  refused: "UNPROCESSABLE_CONTENT",
  "read-only": "FORBIDDEN",
  conflict: "CONFLICT",
  stale: "CONFLICT",
  io: "INTERNAL_SERVER_ERROR",
};

export const apiError = ({ code, message }: Failure) => new TRPCError({ code: CODES[code], message });

export const router = t.router;

export const procedure = t.procedure.use(async ({ ctx, type, getRawInput, next }) => {
  const readOnly = type === "mutation" && ctx.target.status().readOnly;
  if (readOnly) throw new TRPCError({ code: CODES["read-only"], message: readOnly });
  const excess = excessOf(await getRawInput());
  if (excess)
    throw new TRPCError({ code: "BAD_REQUEST", message: `The input is past the limit of ${excess}.` });

  const result = await next();
  const cause = result.ok ? undefined : result.error.cause;
  if (cause instanceof Failure) throw apiError(cause);
  if (cause instanceof z.ZodError)
    throw new TRPCError({ code: "BAD_REQUEST", message: z.prettifyError(cause) });
  return result;
});

export const notFor = (program: string) =>
  new TRPCError({ code: CODES["not-found"], message: `This is only for ${program}.` });

export const openClawProcedure = procedure.use(({ ctx: { openClaw }, next }) => {
  if (!openClaw) throw notFor("OpenClaw");
  return next({ ctx: { openClaw } });
});

export const claudeCodeProcedure = procedure.use(({ ctx: { claudeCode }, next }) => {
  if (!claudeCode) throw notFor("Claude Code");
  return next({ ctx: { claudeCode } });
});
