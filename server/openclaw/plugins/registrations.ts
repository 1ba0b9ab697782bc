import type { Node } from "@babel/types";
import type { Place } from "@/lib/problem";
import { childrenOf, lineOf, nameOf, pathOf, stringOf, unwrap } from "../handler/ast";
import { parseSource } from "../handler/parse";
import type { PluginManifest } from "./manifest";
import { keptPerPlugin, sourcesOf } from "./sources";
import { TYPED_HOOKS } from "./typed-table";

/** The calls that stand in a plugin's code with their names written out. Whether each is reached is not known. */
export interface Registrations {
  typed: { name: string; priority: number | null; place: Place }[];
  inCode: { name: string | null; events: string[]; place: Place }[];
  files: string[];
}

/** Spares the parser the many large files that register nothing. */
const WORTH_PARSING = new RegExp(
  `registerHook\\b|\\bapi\\??\\.on\\b|\\.on\\(\\s*["'\`](?:${[...TYPED_HOOKS.keys()].join("|")})`,
);

/** Null where the options are not written out, so that it may be anything. */
function optionOf(options: Node | undefined, key: string): Node | null | undefined {
  if (!options) return undefined;
  if (options.type !== "ObjectExpression") return null;
  const last = options.properties.findLast(
    (it) => it.type === "SpreadElement" || nameOf(it.key, it.computed) === key,
  );
  return last && (last.type === "ObjectProperty" ? unwrap(last.value) : null);
}

function priorityOf(value: Node | null | undefined): number | null {
  if (value === undefined) return 0;
  if (value?.type === "NumericLiteral") return value.value;
  const isNegated = value?.type === "UnaryExpression" && value.operator === "-";
  return isNegated && value.argument.type === "NumericLiteral" ? -value.argument.value : null;
}

function noteCall(node: Node, file: string, found: Registrations) {
  if (node.type !== "CallExpression" && node.type !== "OptionalCallExpression") return;
  const callee = pathOf(node.callee) ?? "";
  const [first, , options] = node.arguments.map(unwrap);
  const place = { file, line: lineOf(node) };
  const name = stringOf(first);

  // Other things have an `on` too, so a name outside the table counts only on `api`.
  if (name && callee.endsWith(".on") && (TYPED_HOOKS.has(name) || callee === "api.on")) {
    found.typed.push({ name, priority: priorityOf(optionOf(options, "priority")), place });
  } else if (callee.endsWith(".registerHook")) {
    const given = first?.type === "ArrayExpression" ? first.elements : [first];
    const events = given.flatMap((event) => stringOf(event ?? undefined) ?? []);
    found.inCode.push({ name: stringOf(optionOf(options, "name") ?? undefined) ?? null, events, place });
  }
}

function noteCalls(file: string, text: string, found: Registrations) {
  const parsed = parseSource(file, text, undefined);
  const pending: Node[] = "program" in parsed ? [parsed.program] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    noteCall(node, file, found);
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
}

function scan(plugin: PluginManifest): Registrations {
  const found: Registrations = { typed: [], inCode: [], files: [] };
  for (const { file, text } of sourcesOf(plugin)) {
    found.files.push(file);
    try {
      if (text && WORTH_PARSING.test(text)) noteCalls(file, text, found);
    } catch (error) {
      // Generated code can nest deeper than the stack allows.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return found;
}

/** Parses the plugin's code, and runs none of it. */
export const registrationsOf = keptPerPlugin(scan);
