import type { Node } from "@babel/types";
import { initSync, parse } from "cjs-module-lexer";
import { isErased, nameOf, pathOf, unwrap } from "./ast";
import type { Module } from "./modules";

/** The names that Node finds by scanning the text, which are all that `import` can see. */
export function detectedExports({
  text,
  program,
}: Module): { exports: string[]; reexports: string[] } | undefined {
  const code = program.body
    .filter(isErased)
    .reduceRight((rest, type) => rest.slice(0, type.start ?? 0) + rest.slice(type.end ?? 0), text);
  try {
    initSync();
    return parse(code);
  } catch {
    return undefined;
  }
}

/** What `module.exports` is once the file has loaded: the object it began as, an expression, or unknown. */
export function wholeExport(module: Module): Node | "original" | undefined {
  const { nodes } = module.survey;
  const asObject = new Set(
    nodes.flatMap((node) => (node.type === "MemberExpression" ? [unwrap(node.object)] : [])),
  );
  const compared = new Set(
    nodes.flatMap((node): Node[] => {
      if (node.type === "UnaryExpression") return [node.argument];
      return node.type === "BinaryExpression" ? [node.left, node.right] : [];
    }),
  );
  const isHandedOn = nodes.some(
    (node) => pathOf(node) === "module" && !asObject.has(unwrap(node)) && !compared.has(node),
  );
  if (isHandedOn) return undefined;

  const assigned = lastAssigned(module, ["module.exports"]);
  return assigned === "never" ? "original" : assigned;
}

/** The expression that `module.exports[name]` ends up as, if the code is plain enough to tell. */
export function propertyExport(module: Module, name: string): Node | undefined {
  const whole = wholeExport(module);
  if (whole === undefined) return undefined;
  // Once `module.exports` is replaced, `exports` is a different object.
  const owners = whole === "original" ? ["module.exports", "exports"] : ["module.exports"];
  const assigned = lastAssigned(
    module,
    owners.map((owner) => `${owner}.${name}`),
  );
  if (whole === "original") return assigned === "never" ? undefined : assigned;
  if (assigned !== "never") return (assigned?.start ?? 0) > (whole.start ?? 0) ? assigned : undefined;

  if (whole.type !== "ObjectExpression") return undefined;
  const property = whole.properties.findLast(
    (item) => item.type === "SpreadElement" || nameOf(item.key, item.computed) === name,
  );
  return property?.type === "ObjectProperty" ? property.value : property;
}

function lastAssigned({ survey, steps }: Module, paths: string[]): Node | "never" | undefined {
  const all = survey.nodes.filter(
    (node) => node.type === "AssignmentExpression" && paths.includes(pathOf(node.left) ?? ""),
  );
  if (all.length === 0) return "never";
  const certain = steps.filter((step) => step.kind === "assign" && step.certain && all.includes(step.node));
  const last = certain.at(-1);
  return last?.kind === "assign" && certain.length === all.length ? unwrap(last.node.right) : undefined;
}
