import { isScalar, type YAMLSeq } from "yaml";
import { originsOf } from "@/server/changes/json5/array";
import { endOf, flowList, lineStart, nextLine, spell, splice } from "./edit-yaml-text";

/** Gives a YAML list these items. The text comes back as it was if that would cost a comment. */
export function withItems(text: string, list: YAMLSeq.Parsed, values: string[], lineEnd: string): string {
  const { items, flow, range } = list;
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last) return splice(text, range[0] + 1, range[0] + 1, flowList(values).slice(1, -1));

  const old = items.map((item) => (isScalar(item) ? String(item.value) : ""));
  const origins = originsOf(old, values).map((origin) => origin ?? -1);
  const sources = values.map((value, index) => {
    const item = items[origins[index] ?? -1];
    return isScalar(item) && item.value === value
      ? text.slice(item.range[0], endOf(item))
      : spell(value, item ?? last);
  });

  const [start, end] = [lineStart(text, first.range[0]), nextLine(text, endOf(last))];
  const bullets = items.map((item) => text.slice(lineStart(text, item.range[0]), item.range[0]));
  const hasOwnLines = !flow || (bullets.every((bullet) => !bullet.trim()) && end <= range[1]);
  if (!hasOwnLines) {
    if (/\s#/.test(text.slice(first.range[0], endOf(last)))) return text;
    return splice(text, first.range[0], values.length > 0 ? endOf(last) : range[1] - 1, sources.join(", "));
  }

  // An item's comments move with it. Those above an item that goes stay, at the end of the list.
  const rows = items.map((item, index) => {
    const previous = items[index - 1];
    return {
      above: text.slice(previous ? nextLine(text, endOf(previous)) : start, lineStart(text, item.range[0])),
      after: text.slice(endOf(item), nextLine(text, endOf(item))).replace(/^ *,/, ""),
    };
  });
  const hasTrailingComma = /^ *,/.test(text.slice(endOf(last)));
  const lines = sources.map((source, index) => {
    const { above = "", after = lineEnd } = rows[origins[index] ?? -1] ?? {};
    const comma = flow && (hasTrailingComma || index < values.length - 1) ? "," : "";
    return above + (bullets[0] ?? "") + source + comma + after;
  });
  const left = rows.filter((_, index) => !origins.includes(index)).map(({ above }) => above);
  return splice(text, start, end, [...lines, ...left].join(""));
}
