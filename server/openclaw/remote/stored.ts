import { errnoOf, Failure } from "@/server/errors";
import { writePrivately } from "@/server/private-file";

/** Replaces a file that holds secrets. It is synchronous because the gateway client's callbacks are. */
export function storePrivately(file: string, value: object): void {
  try {
    writePrivately(file, `${JSON.stringify(value, null, 2)}\n`, { flush: true });
  } catch (cause) {
    throw new Failure("io", `${file} cannot be written (${errnoOf(cause)}).`, { cause });
  }
}
