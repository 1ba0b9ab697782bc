import { isError, type Problem } from "@/lib/problem";
import { messageOf } from "@/server/errors";
import { lineOf, pathOf } from "./ast";
import { envReadsOf, type EnvRead } from "./env-reads";
import { exportProblem } from "./export-problem";
import { dependenciesOf, importProblems } from "./imports";
import { Modules, type Module } from "./modules";
import { conditional, doubt, isDoubt, problemAt } from "./problems";
import { syntaxProblems } from "./syntax";
import { throwProblems } from "./throws";

export interface HandlerCheck {
  /** Whether the gateway will import the file and find a function in it. */
  imports: "yes" | "no" | "unknown";
  problems: Problem[];
  envReads: EnvRead[];
  /** Every path that the answer depends on, whether or not it exists. */
  files: string[];
}

const MAX_PROBLEMS = 10;

/** Predicts what Node 24 makes of a handler and its local helpers, without running any of them. */
export function checkHandler({ path, exportName }: { path: string; exportName: string }): HandlerCheck {
  const modules = new Modules();
  const { problems, envReads } = inspect(modules, path, exportName.trim() || "default");
  const errors = problems.filter(isError);
  // Doubts are beside the point once a failure is certain.
  const shown = new Map((errors.length > 0 ? errors : problems).map((problem) => [problem.summary, problem]));
  return {
    imports: errors.length > 0 ? "no" : problems.some(isDoubt) ? "unknown" : "yes",
    problems: [...shown.values()].slice(0, MAX_PROBLEMS),
    envReads,
    files: [...new Set([path, ...modules.disk.consulted])],
  };
}

function inspect(
  modules: Modules,
  path: string,
  exportName: string,
): Pick<HandlerCheck, "problems" | "envReads"> {
  try {
    const handler = modules.open(path);
    if (!("program" in handler)) return { problems: [handler], envReads: [] };

    const { reached, problems } = crawl(modules, handler);
    const globalsMayGrow = [...reached.keys()].some(mayDefineGlobals);
    for (const [module, certain] of reached) {
      const own = [...syntaxProblems(module), ...throwProblems(module, module.steps, globalsMayGrow)];
      problems.push(...(certain ? own : own.map(conditional)));
    }
    // A file in the wrong format has no exports for the same reason, which is said once.
    const isMisread = problems.some(
      (problem) => isError(problem) && /module-type|typescript/.test(problem.code),
    );
    const problem = isMisread ? undefined : exportProblem(modules, handler, exportName);
    return {
      problems: problem ? [...problems, problem] : problems,
      envReads: [...reached.keys()].flatMap(envReadsOf),
    };
  } catch (error) {
    // A file that vanishes mid-check, or nests deeper than the stack, must not take the other hooks with it.
    const fault = doubt("Not checked", `${path} could not be checked: ${messageOf(error)}.`);
    return { problems: [problemAt({ file: path, line: 1 }, fault)], envReads: [] };
  }
}

/** Finds the local files that load with the handler, and whether each is certain to. */
function crawl(modules: Modules, handler: Module): { reached: Map<Module, boolean>; problems: Problem[] } {
  const reached = new Map<Module, boolean>();
  const problems: Problem[] = [];

  function visit(module: Module, certain: boolean): void {
    if (reached.get(module) === true || reached.get(module) === certain) return;
    reached.set(module, certain);

    for (const dependency of dependenciesOf(module)) {
      const { specifier, by, node } = dependency;
      if (specifier === undefined) {
        const fault = doubt(
          "Loads a computed path",
          `This \`${by}\` works out its module when it runs, so that module was not checked.`,
        );
        problems.push(problemAt({ file: module.file, line: lineOf(node) }, fault));
        continue;
      }
      const loads = certain && dependency.certain;
      const destination = modules.follow(module, specifier, by);
      const found = importProblems(modules, module, dependency, destination);
      if (destination.kind === "local") {
        if ("program" in destination.module) visit(destination.module, loads);
        else found.push(destination.module);
      }
      problems.push(...(loads ? found : found.map(conditional)));
    }
  }

  visit(handler, true);
  return { reached, problems };
}

/** It names the global object, declares a global for TypeScript, or imports something for its effects. */
function mayDefineGlobals({ survey, program }: Module): boolean {
  return (
    ["globalThis", "global", "eval"].some((name) => survey.mentioned.has(name)) ||
    program.body.some(
      (node) =>
        ("declare" in node && node.declare) ||
        (node.type === "ImportDeclaration" && node.specifiers.length === 0) ||
        (node.type === "ExpressionStatement" &&
          node.expression.type === "CallExpression" &&
          pathOf(node.expression.callee) === "require"),
    )
  );
}
