import { writeSieve } from "./sieve";

// A segment's word lists. A search word has no white space, so a row holds it just when one of the row's
// terms does. Rows share most of their terms, which makes the lists far shorter than the text.

/**
 * Four ways to cut a text into terms, each complete for the words that `listFor` sends to it. Digits are what
 * makes most terms differ, so the first list, which has none, stays short.
 */
const TERMS = {
  plain: /[^\s\d]+/g,
  // One digit is in so many codes that it has a list of its own.
  digits: /\d/g,
  // Such as `404` and `3f9a`.
  codes: /(?<![a-z\d])[a-z]*\d[a-z\d]*/g,
  // Such as `hook-3` and `/tmp/3f9a.log`.
  mixed: /(?<!\S)(?=\S*\d)(?=\S*[^\sa-z\d])\S+/g,
};

export type ListName = keyof typeof TERMS;

export function listFor(word: string): ListName {
  if (!/\d/.test(word)) return "plain";
  if (word.length === 1) return "digits";
  return /^[a-z\d]+$/.test(word) ? "codes" : "mixed";
}

// A list holds each term in UTF-8, a newline, and the gaps between the rows that have it. A gap is written in
// base 32, in bytes with which no UTF-8 character begins. So no word is ever found in the gaps.
const NEWLINE = 0x0a;
const GAP = 0x80;
const GAP_MASK = 0xc0;
const MORE = 0x20;
const DIGIT = 0x1f;
const DIGIT_BITS = 5;

/** By name, the lists of these folded texts, one for each row, and the sieve of them all. */
export function writeLists(texts: string[]): [string, Uint8Array][] {
  const lists = Object.entries(TERMS).map(([name, pattern]) => {
    const terms = rowsByTerm(texts, pattern);
    return { name, text: Buffer.from(`${[...terms.keys()].join("\n")}\n`), rows: [...terms.values()] };
  });
  return [
    ["sieve", writeSieve(Buffer.concat(lists.map(({ text }) => text)))],
    ...lists.map(({ name, text, rows }): [string, Uint8Array] => [name, writeList(text, rows)]),
  ];
}

function rowsByTerm(texts: string[], pattern: RegExp): Map<string, number[]> {
  const terms = new Map<string, number[]>();
  texts.forEach((text, row) => {
    for (const term of text.match(pattern) ?? []) {
      const rows = terms.get(term);
      if (!rows) terms.set(term, [row]);
      else if (rows.at(-1) !== row) rows.push(row);
    }
  });
  return terms;
}

/** `text` has a line for each term, and `allRows` the rows of each. */
function writeList(text: Uint8Array, allRows: number[][]): Uint8Array {
  // Three digits hold any gap below 32,768.
  const list = new Uint8Array(allRows.reduce((bytes, rows) => bytes + 3 * rows.length, text.length));
  let [read, end] = [0, 0];
  for (const rows of allRows) {
    do list[end++] = text[read] ?? NEWLINE;
    while (text[read++] !== NEWLINE);
    let last = 0;
    for (const row of rows) {
      let gap = row - last;
      for (; gap > DIGIT; gap >>= DIGIT_BITS) list[end++] = GAP | MORE | (gap & DIGIT);
      list[end++] = GAP | gap;
      last = row;
    }
  }
  return list.subarray(0, end);
}

/**
 * `met` says of each row how many of a search's words it has so far. Of the rows that have all the `earlier`
 * ones, this counts up those that have `word` too. False if there are none.
 */
export function markRows(list: Buffer, word: Uint8Array, met: Uint8Array, earlier: number): boolean {
  let found = false;
  for (let at = list.indexOf(word); at !== -1; at = list.indexOf(word, at)) {
    while (at < list.length && list[at++] !== NEWLINE);
    for (let row = 0, shift = 0; at < list.length; at++) {
      const byte = list[at] ?? 0;
      if ((byte & GAP_MASK) !== GAP) break;
      row += (byte & DIGIT) << shift;
      shift = byte & MORE ? shift + DIGIT_BITS : 0;
      if (shift > 0 || met[row] !== earlier) continue;
      met[row] = earlier + 1;
      found = true;
    }
  }
  return found;
}
