/** `stale`: a file changed after it was read, so the same request may succeed if it is made again. */
export type FailureCode = "not-found" | "refused" | "read-only" | "conflict" | "stale" | "io";

/** A failure that is the user's to resolve. Its message is written for them and names the cause. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Prints a failure unless it is the last one again, as when a full disk fails every poll alike. */
export function failureTeller(): (error: unknown) => void {
  let last: string | undefined;
  return (error) => {
    if (messageOf(error) !== last) console.error(messageOf(error));
    last = messageOf(error);
  };
}

export function refuse(message: string): never {
  throw new Failure("refused", message);
}
