import { MASK } from "@/lib/settings";
import { isSecretKey, maskShapes } from "./rules";

/** `pass = "…"`, `pw: '…'` or `"token": "…"`, in code or frontmatter. */
const QUOTED = /(?<![\w-])([\w-]+)(["']?[ \t]*[:=][ \t]*)(["'`])(?:\\.|(?!\3)[^\\]){1,1000}\3/g;
/** A line of YAML whose value is one word, and no member access or call. */
const BARE = /^(\s*(?:- )?)([\w-]+)(: +)[^\s"'`.,;()[\]{}]+$/;

/** A line of code or prose, where no parser tells what is a value. */
export function redactLine(line: string): string {
  const keyed = line
    .replace(QUOTED, (whole, key: string, gap: string, quote: string) =>
      isSecretKey(key) ? key + gap + quote + MASK + quote : whole,
    )
    .replace(BARE, (whole, indent: string, key: string, gap: string) =>
      isSecretKey(key) ? indent + key + gap + MASK : whole,
    );
  return maskShapes(keyed);
}
