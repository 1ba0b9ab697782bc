import type { Node } from "@babel/types";
import type { Place } from "@/lib/problem";
import { lineOf, nameOf, pathOf } from "./ast";
import type { Source } from "./source";

export interface EnvRead {
  name: string;
  place: Place;
  /** The file also reads this name from some other object, such as the entry's own `env`. */
  hasFallback: boolean;
}

/** Each variable that a file reads from `process.env` by name, at its first mention. */
export function envReadsOf(source: Source): EnvRead[] {
  if (!source.text.includes("process")) return [];
  const { nodes } = source.survey;
  const spellings = envSpellings(source);
  const written = new Set(nodes.map(writeTargetOf));
  const reads = nodes.filter((node) => !written.has(node)).flatMap(propertyReadsOf);
  const isEnv = ({ object }: PropertyRead) => spellings.has(pathOf(object) ?? "");
  const elsewhere = new Set(reads.filter((read) => !isEnv(read)).map((read) => read.name));

  const found = new Map<string, EnvRead>();
  for (const { name, node } of reads.filter(isEnv)) {
    if (found.has(name) || name in Object.prototype) continue;
    found.set(name, {
      name,
      place: { file: source.file, line: lineOf(node) },
      hasFallback: elsewhere.has(name),
    });
  }
  return [...found.values()];
}

interface PropertyRead {
  object: Node;
  name: string;
  node: Node;
}

function propertyReadsOf(node: Node): PropertyRead[] {
  if (node.type === "MemberExpression" || node.type === "OptionalMemberExpression") {
    const name = nameOf(node.property, node.computed);
    return name ? [{ object: node.object, name, node }] : [];
  }
  const isAssignment = node.type === "AssignmentExpression" || node.type === "AssignmentPattern";
  const [pattern, object] =
    node.type === "VariableDeclarator" ? [node.id, node.init] : isAssignment ? [node.left, node.right] : [];
  if (pattern?.type !== "ObjectPattern" || !object) return [];
  return pattern.properties.flatMap((property) => {
    const name = property.type === "ObjectProperty" && nameOf(property.key, property.computed);
    return name ? [{ object, name, node: property }] : [];
  });
}

function writeTargetOf(node: Node): Node | undefined {
  if (node.type === "AssignmentExpression" && node.operator === "=") return node.left;
  return node.type === "UnaryExpression" && node.operator === "delete" ? node.argument : undefined;
}

/** `process.env`, and the top-level names that stand for it. */
function envSpellings({ bindings }: Source): Set<string> {
  const spellings = new Set(["process.env", "globalThis.process.env"]);
  for (const [name, { node, statement }] of bindings) {
    if (statement.type === "ImportDeclaration" && /^(node:)?process$/.test(statement.source.value)) {
      if (node.type !== "ImportSpecifier") spellings.add(`${name}.env`);
      else if (nameOf(node.imported) === "env") spellings.add(name);
    } else if (node.type === "VariableDeclarator" && node.init) {
      const value = node.id.type === "Identifier" ? pathOf(node.init) : `${pathOf(node.init) ?? ""}.${name}`;
      if (value === "process.env") spellings.add(name);
    }
  }
  return spellings;
}
