import { mapLines } from "./lines";
import { redactDotenv } from "./redact/dotenv";
import { redactJson5 } from "./redact/json5";
import type { Mask } from "./redact/rules";
import { redactLine } from "./redact/text";
import type { Format } from "./revert";

export { maskShapes, redactValue } from "./redact/rules";

interface Options {
  format: Format;
  /** The config path at which the root of a JSON5 file is included. */
  mount: string[];
  /** Hides the secrets that are known by their value. */
  mask: Mask;
}

/** A file's text as a diff may show it: with its secrets masked, and with as many lines as it had. */
export function redact(text: string, { format, mount, mask }: Options): string {
  if (format === "text") return mapLines(text, (line) => redactLine(mask(line)));
  return mapLines(format === "json5" ? redactJson5(text, mount, mask) : redactDotenv(text), mask);
}
