import { MASK } from "@/lib/settings";
import { assignmentsIn } from "../dotenv";
import { mapLines } from "../lines";
import { commentMasker } from "./comments";
import { maskLines, maskShapes } from "./rules";

const COMMENT = /^(\s*#+)([^]*)$/;
const COMMENTED_ASSIGNMENT = /^(.*?[\w.-][ \t]*=[ \t]*|\s*(?:export\s+)?[A-Z\d]*_[A-Z\d_]*:[ \t]+)([^]*)$/;

/** Names and remarks stay. What follows a value on its line goes too, since `a#b` was meant as one value. */
export function redactDotenv(text: string): string {
  let [shown, at] = ["", 0];
  for (const { name, start, valueStart, end } of assignmentsIn(text)) {
    const [head, value] = [text.slice(start, valueStart), text.slice(valueStart, end)];
    // The last line of unquoted base64 reads as a name with nothing but padding after it.
    const isPadding = /^=?\s*$/.test(value) && /[a-z]/.test(name) && /[A-Z\d]/.test(name);
    shown += redactBetween(text.slice(at, start));
    shown += isPadding
      ? maskLines(head + value)
      : maskShapes(head.slice(0, -1)) + head.slice(-1) + maskLines(value);
    at = end;
  }
  return shown + redactBetween(text.slice(at));
}

/** Comments, and lines that dotenv skips, which are most often the rest of a value that lacks its quotes. */
function redactBetween(text: string): string {
  const maskComment = commentMasker();
  let openQuote: string | undefined;
  return mapLines(text, (line) => {
    const [, marker, remark = ""] = COMMENT.exec(line) ?? [];
    if (marker === undefined) return maskLines(line);
    if (openQuote) {
      if (remark.replaceAll(`\\${openQuote}`, "").includes(openQuote)) openQuote = undefined;
      return marker + maskLines(remark);
    }
    const masked = maskComment(remark);
    const [, , value] = COMMENTED_ASSIGNMENT.exec(remark) ?? [];
    if (!value) return marker + masked;
    openQuote = /^(["'`])(\\\1|(?!\1).)*$/.exec(value)?.[1];
    const [, head] = COMMENTED_ASSIGNMENT.exec(masked) ?? [];
    return marker + (head === undefined ? maskLines(masked) : head + MASK);
  });
}
