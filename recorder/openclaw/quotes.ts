import { HIDDEN_TEXT } from "./format";
import { worthHiding } from "./secret-rule";

/** Shorter stretches of a message turn up in other text by chance. */
const STRETCH = 16;
/** This bounds the work. Past it, only whole lines are known. */
const MAX_SEARCHED = 10_000;
/** A message with an attachment names a path, and so shares stretches with the frames of a stack. */
const LINE_BUT_NO_FRAME = /^(?! {4}at ).+$/gm;

function stretchesOf(texts: string[], searched: number): Set<string> {
  const stretches = new Set<string>();
  for (const text of texts) {
    for (let end = STRETCH; end <= Math.min(text.length, searched); end++) {
      stretches.add(text.slice(end - STRETCH, end));
    }
  }
  return stretches;
}

function withoutStretches(line: string, stretches: Set<string>): string {
  let shown = "";
  let hiddenUntil = -1;
  for (let at = 0; at < line.length; at++) {
    if (stretches.has(line.slice(at, at + STRETCH))) {
      if (at > hiddenUntil) shown += HIDDEN_TEXT;
      hiddenUntil = at + STRETCH;
    } else if (at >= hiddenUntil) shown += line.charAt(at);
  }
  return shown;
}

/** Hides what a text quotes of the messages: whole lines, and parts that a handler cut or escaped. */
export function quoteHider(messages: string[], searched = MAX_SEARCHED): (text: string) => string {
  const lines = worthHiding(messages, []);
  const stretches = stretchesOf([...new Set(messages)], searched);
  return (text) => {
    const rest = lines.reduce((left, line) => left.replaceAll(line, HIDDEN_TEXT), text);
    if (stretches.size === 0) return rest;
    return rest.replace(LINE_BUT_NO_FRAME, (line) => withoutStretches(line, stretches));
  };
}
