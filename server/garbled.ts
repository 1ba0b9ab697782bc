import type { Problem } from "@/lib/problem";
import { showPath, type Host } from "./host";

/** Bytes of a legacy code page, such as GBK or CP949, come out as U+FFFD, here as in the program that reads them. */
export function garbledText(host: Host, file: string, text: string): Problem[] {
  if (!text.includes("\uFFFD")) return [];
  return [
    {
      code: "not-utf8",
      severity: "warning",
      summary: "A file is not saved as UTF-8",
      message: `${showPath(host, file)} has text that is not UTF-8, and is read as \`\uFFFD\`. Save it as UTF-8.`,
      place: { file },
    },
  ];
}
