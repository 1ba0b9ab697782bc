import type { Place, Problem } from "@/lib/problem";
import { Failure } from "@/server/errors";

/** OpenClaw would refuse to start on this config. */
export class ConfigError extends Failure {
  readonly problem: Problem;

  constructor(
    code: `config-${string}`,
    message: string,
    place: Place,
    /** A file whose arrival or removal would mend it. */
    readonly awaited?: string,
  ) {
    super("refused", `${message} (${place.file}${place.line ? `:${place.line}` : ""})`);
    this.problem = { code, severity: "error", summary: "OpenClaw cannot use this config", message, place };
  }
}

/** For a catch: null if the config is at fault, and any other error is thrown on. */
export function unlessBroken(error: unknown): null {
  if (error instanceof ConfigError) return null;
  throw error;
}
