// How long a file is once OpenClaw has cut it. Only lengths are worked out: the text is never needed.
// The bare numbers are the lengths of the notices that it puts in, less the figures that they quote.

const MAX_RULE_LENGTH = 240;
const FENCE = /^(```|~~~)/;
const HEADING_OR_ITEM = /^(#{1,6}|[-*+]|\d+[.)]) \S/;

const anyOf = (words: string, signs: string) => new RegExp(`\\b(${words})\\b|${signs}`, "iu");
const URGENT = anyOf(
  "agents\\.md|before subtree|credential|do not|must|never|required|scoped|secret|security",
  "🔴|不得|切勿|嚴禁|禁止|絕不|絕對不",
);
const NOTABLE = anyOf("command|commit|github|owner|pr|push|test|validation", "一律|務必|必須|紅線");

const digits = (...figures: number[]) => figures.join("").length;
const splitsPair = (text: string, at: number) => (text.codePointAt(at - 1) ?? 0) > 0xffff;
const headLength = (text: string, wanted: number) => wanted - Number(splitsPair(text, wanted));
const tailLength = (text: string, wanted: number) => wanted - Number(splitsPair(text, text.length - wanted));

/** The lengths of the lines that look like rules, each with the line of prose before it. Urgent ones first. */
function rulesIn(text: string): number[] {
  const urgent: number[] = [];
  const others: number[] = [];
  let lead = 0;
  for (const written of text.split("\n")) {
    const whole = written.trim().replace(/\s+/g, " ");
    const line =
      whole.length > MAX_RULE_LENGTH ? `${whole.slice(0, headLength(whole, MAX_RULE_LENGTH - 1))}…` : whole;
    const isText = line !== "" && !FENCE.test(line);
    const isRule = isText && [URGENT, NOTABLE, HEADING_OR_ITEM].some((sign) => sign.test(line));
    if (isRule) (URGENT.test(line) ? urgent : others).push(lead + line.length);
    lead = isText && !isRule ? line.length + 1 : 0;
  }
  return [...urgent, ...others];
}

function digestOf(rules: number[], room: number): { length: number; omitted: number } {
  let length = 0;
  let omitted = 0;
  for (const rule of rules) {
    const longer = length + Number(length > 0) + rule;
    if (longer <= room) length = longer;
    else omitted += 1;
  }
  return { length, omitted };
}

/** AGENTS.md keeps its start, its end and a digest of its rules. With few rules, that is far below the limit. */
function cutWithDigest(text: string, limit: number): number {
  const rules = rulesIn(text);
  let head = Math.floor(limit * 0.45);
  let tail = Math.floor(limit * 0.15);
  let room = Math.floor(limit * 0.35);
  for (;;) {
    const digest = digestOf(rules, room);
    const lines = [
      headLength(text, head),
      50,
      digest.length && 31 + digest.length,
      room && digest.omitted && 34 + digits(digest.omitted),
      49 + digits(head, digest.length, tail, text.length),
      tailLength(text, tail),
    ].filter(Boolean);
    const excess = lines.reduce((sum, line) => sum + 1 + line) - limit;
    if (excess <= 0) return limit + excess;
    if (tail > 0) tail = Math.max(0, tail - excess);
    else if (head > 1) head = Math.max(1, head - excess);
    else if (room > 0) room = Math.max(0, room - excess);
    else return limit;
  }
}

/** Any other file keeps three parts of its start to one of its end. */
function cutInTheMiddle(name: string, text: string, limit: number): number {
  const longNotice = 76 + 2 * name.length;
  const isRoomy = limit >= longNotice + digits(0, 0, text.length) + 18;
  const notice = (head: number, tail: number) =>
    digits(head, tail, text.length) + (isRoomy ? longNotice + Math.sign(head) + Math.sign(tail) : 15);

  // The notice quotes both lengths, and so takes a few rounds to settle.
  let head = 0;
  let tail = 0;
  for (let round = 0; round < 3; round += 1) {
    const room = Math.max(0, limit - notice(head, tail));
    head = Math.floor(room * 0.75);
    tail = Math.floor(room * 0.25);
  }
  tail = Math.max(0, Math.min(tail, limit - head - notice(head, tail)));
  return Math.min(limit, headLength(text, head) + notice(head, tail) + tailLength(text, tail));
}

/** In UTF-16 units, as OpenClaw counts. `text` has no trailing white space. */
export function injectedLength(name: string, text: string, limit: number): number {
  if (text.length <= limit) return text.length;
  return name === "AGENTS.md" ? cutWithDigest(text, limit) : cutInTheMiddle(name, text, limit);
}
