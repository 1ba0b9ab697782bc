import type { Node, Program } from "@babel/types";
import { childrenOf, namesIn, pathOf, unwrap } from "./ast";

/** What one pass over all of a file's code finds, whether or not that code runs at load time. */
export interface Survey {
  /** Everything that remains once types are stripped, less the imports. */
  nodes: Node[];
  /** Every variable that the code names. */
  mentioned: Set<string>;
  /** Variables that are assigned after their declaration. */
  reassigned: Set<string>;
  /** Variables whose existence is tested with `typeof`. */
  probed: Set<string>;
  /** Variables declared with `var`, which reach beyond their block. */
  hoisted: Set<string>;
}

export function surveyOf(program: Program): Survey {
  const survey: Survey = {
    nodes: [],
    mentioned: new Set(),
    reassigned: new Set(),
    probed: new Set(),
    hoisted: new Set(),
  };
  const addTo = (names: Set<string>, pattern: Node) => {
    for (const { name } of namesIn(unwrap(pattern))) names.add(name);
  };

  const visit = (node: Node) => {
    if (node.type === "ImportDeclaration") return;
    survey.nodes.push(node);
    if (node.type === "Identifier") survey.mentioned.add(node.name);
    else if (node.type === "AssignmentExpression") addTo(survey.reassigned, node.left);
    else if (node.type === "ForInStatement" || node.type === "ForOfStatement")
      addTo(survey.reassigned, node.left);
    else if (node.type === "UnaryExpression" && node.operator === "typeof")
      addTo(survey.probed, node.argument);
    else if (node.type === "VariableDeclaration" && node.kind === "var") {
      for (const { id } of node.declarations) addTo(survey.hoisted, id);
    }
    childrenOf(node).forEach(visit);
  };
  visit(program);
  return survey;
}

export function findImportMeta({ nodes }: Survey): Node | undefined {
  return nodes.find((node) => node.type === "MetaProperty" && pathOf(node) === "import.meta");
}
