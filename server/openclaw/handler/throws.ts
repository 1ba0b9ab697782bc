import { basename } from "node:path";
import type { Problem } from "@/lib/problem";
import { lineOf, pathOf, typeNamesIn } from "./ast";
import type { Step } from "./load-time";
import { isImportOrExport } from "./parse";
import { COMMONJS_NAMES, isNodeGlobal, isNodeModule } from "./platform";
import { conditional, doubt, problemAt, type Fault } from "./problems";
import type { Source } from "./source";

export const MODULE_FORMS: Partial<Record<string, string>> = {
  require: "`import`",
  module: "`export default`",
  exports: "`export`",
  __dirname: "`import.meta.dirname`",
  __filename: "`import.meta.filename`",
};

/** What throws while a file loads. `globalsMayGrow` if other code may have defined names by then. */
export function throwProblems(source: Source, steps: Step[], globalsMayGrow: boolean): Problem[] {
  const problems = new Map<string, Problem>();
  for (const step of steps.toSorted((a, b) => Number(b.certain) - Number(a.certain))) {
    const fault = faultOf(step, source, globalsMayGrow);
    if (!fault || problems.has(fault.cause)) continue;
    const problem = problemAt({ file: source.file, line: lineOf(step.node) }, fault);
    problems.set(fault.cause, step.certain ? problem : conditional(problem));
  }
  return [...problems.values()];
}

function faultOf(step: Step, source: Source, globalsMayGrow: boolean): Fault | undefined {
  const name = basename(source.file);
  switch (step.kind) {
    case "throw":
      if (!step.certain) {
        return doubt(
          "May throw while loading",
          `${name} has a \`throw\` that may be reached while it is imported, and the hook does not load if it is. To be safe, move the check into the handler function.`,
        );
      }
      return throws(
        "Throws while loading",
        `${name} throws while it is imported. Move the \`throw\` into the handler function.`,
      );
    case "exit":
      return throws(
        "Exits while loading",
        `${name} calls \`process.exit\` while it is imported, which ends the gateway. Remove the call.`,
      );
    case "too-early":
      return throws(
        `\`${step.name}\` is used too early`,
        `\`${step.name}\` is used before its declaration has run. Move this line below it.`,
      );
    case "outside-call":
      return doubt(
        `Calls \`${step.name}\` while loading`,
        `${name} calls \`${step.name}\` while it is imported, and will not load if that fails. To be safe, move the call into the handler function or a \`try\` block.`,
      );
    case "undeclared":
      return undeclared(step.name, step.certain, source, globalsMayGrow);
    default:
      return undefined;
  }
}

function undeclared(
  name: string,
  certain: boolean,
  source: Source,
  globalsMayGrow: boolean,
): Fault | undefined {
  const { format, survey, program } = source;
  if (!certain && survey.probed.has(name)) return undefined;
  if (format === "commonjs" && existsInCommonJs(source, name)) return undefined;
  const cause = `\`${name}\` is not defined`;
  const instead = COMMONJS_NAMES.has(name) && MODULE_FORMS[name];
  if (instead) {
    if (assignsGlobal(source, name)) return undefined;
    const otherwise = source.program.body.some(isImportOrExport)
      ? ""
      : ', or set `"type": "commonjs"` in a package.json in the file\'s own folder';
    return {
      code: "handler-module-type",
      cause: `${cause} in an ES module`,
      message: `\`${name}\` exists only in CommonJS, and Node loads ${basename(source.file)} as an ES module because ${source.formatReason}. Use ${instead}${otherwise}.`,
    };
  }
  if (isNodeGlobal(name)) return undefined;
  if (typeNamesIn(program.body).has(name)) {
    return throws(
      cause,
      `\`${name}\` is only a type here, and is used as a value. Import or declare it as a value.`,
    );
  }
  if (globalsMayGrow)
    return doubt(
      `\`${name}\` may not be defined`,
      `\`${name}\` is not declared in this file, so it loads only if other code has made that a global.`,
    );
  const fix = isNodeModule(name)
    ? `Import it from \`node:${name}\``
    : "Declare or import it, or correct its spelling";
  return throws(cause, `${cause}, so the file throws while it is imported. ${fix}.`);
}

/** Outside strict mode an assignment declares a name, and a function is visible beyond its block. */
function existsInCommonJs({ survey }: Source, name: string): boolean {
  if (COMMONJS_NAMES.has(name) || name === "arguments" || survey.reassigned.has(name)) return true;
  return survey.nodes.some((node) => node.type === "FunctionDeclaration" && node.id?.name === name);
}

export function assignsGlobal({ survey }: Source, name: string): boolean {
  const paths = [`global.${name}`, `globalThis.${name}`];
  return survey.nodes.some(
    (node) => node.type === "AssignmentExpression" && paths.includes(pathOf(node.left) ?? ""),
  );
}

function throws(cause: string, message: string): Fault {
  return { code: "handler-throws", cause, message };
}
