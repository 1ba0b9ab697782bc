import type { Place, Problem } from "@/lib/problem";
import { Failure } from "@/server/errors";

/** OpenClaw would refuse to start on this config, or with `config-limit`, Hookscope does not read it. */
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
    const summary =
      code === "config-limit" ? "Hookscope does not read this install" : "OpenClaw cannot use this config";
    this.problem = { code, severity: "error", summary, message, place };
  }
}

/** For a limit of Hookscope's own. `excess` is a sentence without its full stop. */
export function pastLimit(excess: string, file: string): ConfigError {
  const message = `${excess}, which is the most that Hookscope reads. OpenClaw may accept it, so which hooks load is unknown.`;
  return new ConfigError("config-limit", message, { file });
}

/** For a catch: null if the config is at fault, and any other error is thrown on. */
export function unlessBroken(error: unknown): null {
  if (error instanceof ConfigError) return null;
  throw error;
}
