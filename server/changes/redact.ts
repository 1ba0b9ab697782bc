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
  /** The numbers of the lines that will be shown. Of a JSON5 text the others may come out blank, which saves time. */
  wanted?: ReadonlySet<number>;
}

/** A file's text as a diff may show it: with its secrets masked, and with as many lines as it had. */
export function redact(text: string, { format, mount, mask, wanted }: Options): string {
  if (format === "text") return mapLines(text, (line) => redactLine(mask(line)));
  const keyed = format === "json5" ? redactJson5(text, mount, mask, wanted) : redactDotenv(text);
  return mapLines(keyed, (line) => (line.trim() ? mask(line) : line));
}
