import { isMap, isScalar, isSeq, stringify, type ParsedNode } from "yaml";

export const splice = (text: string, start: number, end: number, insert = "") =>
  text.slice(0, start) + insert + text.slice(end);
export const lineStart = (text: string, at: number) => text.slice(0, at).lastIndexOf("\n") + 1;
export const nextLine = (text: string, at: number) => text.indexOf("\n", at - 1) + 1 || text.length;

export const flowList = (values: string[]) => `[${values.map((value) => JSON.stringify(value)).join(", ")}]`;

/** A collection's own range takes in the comments below it. */
export function endOf(node: ParsedNode): number {
  if (isMap(node) && !node.flow) return node.items.reduce((_, { key, value }) => endOf(value ?? key), 0);
  if (isSeq(node) && !node.flow) return node.items.reduce((_, item) => endOf(item), 0);
  return node.range[1];
}

/** Quoted as `example` is. */
export function spell(value: string, example: ParsedNode | undefined): string {
  const type = isScalar(example) ? example.type : undefined;
  if (type === "QUOTE_SINGLE") return `'${value.replaceAll("'", "''")}'`;
  const canBePlain = !/[[\]{}]/.test(value) && stringify(value, { lineWidth: 0 }) === `${value}\n`;
  return type === "PLAIN" && canBePlain ? value : JSON.stringify(value);
}
