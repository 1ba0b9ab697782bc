import { basename } from "node:path";
import type { Node } from "@babel/types";
import type { Problem } from "@/lib/problem";
import { childrenOf, isFunction, lineOf, namesIn } from "./ast";
import type { Module } from "./modules";
import { problemAt } from "./problems";
import { assignsGlobal, MODULE_FORMS } from "./throws";

const NAMES = ["require", "__dirname", "__filename"];

/** CommonJS names in the functions of an ES module, which loads and then throws when they run. */
export function runTimeProblems(handler: Module, loaded: Module[]): Problem[] {
  const { format, survey, bindings, steps, file } = handler;
  if (format !== "module") return [];
  const undeclared = NAMES.filter(
    (name) =>
      survey.mentioned.has(name) &&
      !survey.probed.has(name) &&
      !bindings.has(name) &&
      !survey.nodes.some((node) => declares(node, name)) &&
      !steps.some((step) => step.kind === "undeclared" && step.name === name) &&
      !loaded.some((module) => assignsGlobal(module, name)),
  );
  return undeclared.flatMap((name) => {
    const use = unguardedUse(handler.program, name, false);
    if (!use) return [];
    return problemAt(
      { file, line: lineOf(use) },
      {
        code: "handler-throws-when-run",
        cause: `\`${name}\` is not defined in an ES module`,
        message: `The handler loads, but throws whenever this line runs: \`${name}\` exists only in CommonJS, and Node loads ${basename(file)} as an ES module because ${handler.formatReason}. Use ${MODULE_FORMS[name] ?? ""}.`,
      },
    );
  });
}

/** In any scope: a file that has such a name of its own is left alone. */
function declares(node: Node, name: string): boolean {
  const patterns = [
    ...("params" in node ? node.params : []),
    "id" in node ? node.id : null,
    node.type === "CatchClause" ? node.param : null,
  ];
  return patterns.some((pattern) => pattern && namesIn(pattern).some((bound) => bound.name === name));
}

function unguardedUse(node: Node, name: string, inFunction: boolean): Node | undefined {
  if (node.type === "Identifier") return inFunction && node.name === name ? node : undefined;
  const guarded = node.type === "TryStatement" && node.handler ? node.block : undefined;
  const isInside = inFunction || isFunction(node) || node.type.endsWith("Method");
  for (const child of childrenOf(node)) {
    const use = child === guarded ? undefined : unguardedUse(child, name, isInside);
    if (use) return use;
  }
  return undefined;
}
