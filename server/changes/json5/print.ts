import { canBeBare, type Style } from "./style";

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/** Where a value goes: on one line, or over several with its first line at this indentation. */
export type Layout = "inline" | { indent: string };

export function printMember(key: string, value: JsonValue, style: Style, layout: Layout): string {
  const name = style.bareKeys && canBeBare(key) ? key : quote(key, style.keyQuote);
  return name + style.colon + printValue(value, style, layout);
}

export function printValue(value: JsonValue, style: Style, layout: Layout): string {
  if (typeof value === "string") return quote(value, style.stringQuote);
  if (value === null || typeof value !== "object") return String(value);

  const inner = layout === "inline" ? layout : { indent: layout.indent + style.indent };
  const [open, close, padding, items] = Array.isArray(value)
    ? ["[", "]", "", value.map((item) => printValue(item, style, inner))]
    : ["{", "}", style.insideBraces, Object.entries(value).map(([k, v]) => printMember(k, v, style, inner))];

  if (items.length === 0) return open + close;
  if (layout === "inline") return open + padding + items.join(`,${style.afterComma}`) + padding + close;
  const lines = items.map((item) => style.lineEnd + layout.indent + style.indent + item).join(",");
  return open + lines + (style.trailingComma ? "," : "") + style.lineEnd + layout.indent + close;
}

function quote(text: string, mark: string): string {
  const json = JSON.stringify(text).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  return mark === '"' ? json : `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}
