import { textField } from "@/lib/claude-code/handlers";
import type { SurveyedHook } from "./survey";

const OPENING_LENGTH = 2000;

/** A line of a comment in shell, Python or JavaScript, or the start of a docstring. */
const COMMENT = /^\s*(?:#+|\/\/+|\/?\*+\/?|"""|''')(.*?)(?:"""|'''|\*\/)?\s*$/;
/** What tools and lawyers put there, and a file's own name. */
const BOILERPLATE =
  /^(!|-\*-|@|\/\/\/|shellcheck|eslint|pylint|ruff:|type:|vim?:|spdx|copyright|licen[cs]e|author|usage|todo|requires-python|dependencies|\S+\.\w{1,4}$)/i;

/** The first sentence of the comment that a script opens with. */
export function openingComment(script: string): string | undefined {
  const lines = script.slice(0, OPENING_LENGTH).split(/\r?\n/);
  const paragraph: string[] = [];
  let isInDocstring = false;
  for (const line of lines) {
    const text = (COMMENT.exec(line)?.[1] ?? (isInDocstring ? line : undefined))?.trim();
    if (text === undefined && line.trim()) break;
    if (line.split(/"""|'''/).length === 2) isInDocstring = !isInDocstring;
    if (text && /\p{L}{2}/u.test(text) && !BOILERPLATE.test(text)) paragraph.push(text);
    else if (paragraph.length > 0) break;
  }
  return paragraph.join(" ").split(/\.(?:\s|$)|。/)[0] || undefined;
}

/** What a hook is for, in its author's words. */
export function purposeOf({ entry, code: { script } }: SurveyedHook): string | undefined {
  return textField(entry.handler, "description") ?? (script ? openingComment(script.text) : undefined);
}
