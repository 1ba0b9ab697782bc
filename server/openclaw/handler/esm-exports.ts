import type { Node } from "@babel/types";
import { bindingsIn, isErased, nameOf, typeNamesIn } from "./ast";
import type { Source } from "./source";

export type Export = { node: Node } & (
  | { kind: "expression"; expression: Node }
  | { kind: "variable"; variable: string }
  | { kind: "forwarded"; specifier: string; name: string }
);

export interface ExportTable {
  names: Map<string, Export>;
  /** The specifiers of its `export * from` statements. */
  stars: string[];
}

export function exportTableOf({ program }: Source): ExportTable {
  const names = new Map<string, Export>();
  const stars: string[] = [];
  for (const statement of program.body) {
    if (isErased(statement)) continue;
    if (statement.type === "ExportAllDeclaration") stars.push(statement.source.value);
    if (statement.type === "ExportDefaultDeclaration") {
      names.set("default", { kind: "expression", expression: statement.declaration, node: statement });
    }
    if (statement.type !== "ExportNamedDeclaration") continue;

    for (const [variable, { node }] of bindingsIn([statement]))
      names.set(variable, { kind: "variable", variable, node });
    for (const node of statement.specifiers) {
      if (isErased(node)) continue;
      const exported = nameOf(node.exported) ?? "";
      if (node.type !== "ExportSpecifier") {
        names.set(exported, { kind: "expression", expression: node, node });
        continue;
      }
      const name = nameOf(node.local) ?? "";
      const specifier = statement.source?.value;
      names.set(
        exported,
        specifier ? { kind: "forwarded", specifier, name, node } : { kind: "variable", variable: name, node },
      );
    }
  }
  return { names, stars };
}

export function declaresType({ program }: Source, name: string): boolean {
  return typeNamesIn(program.body).has(name);
}
