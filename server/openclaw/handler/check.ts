import { dirname, join } from "node:path";
import { isError, type Problem } from "@/lib/problem";
import { messageOf } from "@/server/errors";
import { lineOf, pathOf } from "./ast";
import { Disk, type Drafts } from "./disk";
import { envReadsOf, type EnvRead } from "./env-reads";
import { exportProblem } from "./export-problem";
import { dependenciesOf, importProblems } from "./imports";
import { Modules, type Module } from "./modules";
import { inNodeModules, manifestOf, packageIn } from "./packages";
import type { Format } from "./parse";
import { conditional, doubt, isDoubt, problemAt } from "./problems";
import { runTimeProblems } from "./run-time";
import { syntaxProblems } from "./syntax";
import { throwProblems } from "./throws";

export interface HandlerCheck {
  /** Whether the gateway will import the file and find a function in it. */
  imports: "yes" | "no" | "unknown";
  problems: Problem[];
  envReads: EnvRead[];
  /** The `type` that mends a `handler-module-type` error, if set in a package.json beside the handler. */
  wantedType: Format | null;
  /** The local files that load with the handler and that Node then keeps until the process ends. */
  cachedFiles: string[];
  /** Every path that the answer depends on, whether or not it exists. */
  files: string[];
}

interface Request {
  path: string;
  exportName: string;
  drafts?: Drafts;
}

type Findings = Pick<HandlerCheck, "problems" | "envReads" | "cachedFiles">;

const MAX_PROBLEMS = 10;

/** Predicts what Node 24 makes of a handler and its local helpers, without running any of them. */
export function checkHandler(request: Request): HandlerCheck {
  const disk = new Disk(request.drafts ?? new Map());
  const { problems, ...findings } = inspect(disk, request);
  const errors = problems.filter(isError);
  // Doubts are beside the point once a failure is certain.
  const shown = new Map((errors.length > 0 ? errors : problems).map((problem) => [problem.summary, problem]));
  return {
    ...findings,
    imports: errors.length > 0 ? "no" : problems.some(isDoubt) ? "unknown" : "yes",
    problems: [...shown.values()].slice(0, MAX_PROBLEMS),
    wantedType: errors.some(isWrongType) ? mendingType(disk, request, errors) : null,
    files: [...new Set([request.path, ...disk.consulted])],
  };
}

const isWrongType = ({ code }: Problem) => code === "handler-module-type";

/** Tries each type, since a new package.json also changes the helpers and hides the one above it. */
function mendingType(disk: Disk, request: Request, errors: Problem[]): Format | null {
  const folder = dirname(request.path);
  const manifest = manifestOf(packageIn(disk, folder));
  // Faults of the export are there either way, and only hidden while the file is misread.
  const isAside = (problem: Problem) =>
    problem.code.startsWith("handler-export") ||
    (!isWrongType(problem) && errors.some(({ summary }) => summary === problem.summary));
  const mends = (type: Format) => {
    const drafts = new Map(request.drafts).set(
      join(folder, "package.json"),
      JSON.stringify({ ...manifest, type }),
    );
    return inspect(new Disk(drafts), request).problems.filter(isError).every(isAside);
  };
  return (["module", "commonjs"] as const).find(mends) ?? null;
}

function inspect(disk: Disk, { path, exportName }: Request): Findings {
  const modules = new Modules(disk);
  try {
    const handler = modules.open(path);
    if (!("program" in handler)) return { problems: [handler], envReads: [], cachedFiles: [] };

    const { reached, helpers, problems } = crawl(modules, handler);
    const globalsMayGrow = [...reached.keys()].some(mayDefineGlobals);
    for (const [module, certain] of reached) {
      const own = [...syntaxProblems(module), ...throwProblems(module, module.steps, globalsMayGrow)];
      problems.push(...(certain ? own : own.map(conditional)));
    }
    // A file in the wrong format has no exports for the same reason, which is said once.
    const isMisread = problems.some(
      (problem) => isError(problem) && /module-type|typescript/.test(problem.code),
    );
    const problem = isMisread ? undefined : exportProblem(modules, handler, exportName.trim() || "default");
    problems.push(...runTimeProblems(handler, [...reached.keys()]));
    helpers.delete(handler.realPath);
    return {
      problems: problem ? [...problems, problem] : problems,
      envReads: [...reached.keys()].flatMap(envReadsOf),
      // The gateway imports a handler under a new URL each time, which only an ES module takes for a new file.
      cachedFiles: handler.format === "commonjs" ? [path, ...helpers] : [...helpers],
    };
  } catch (error) {
    // A file that vanishes mid-check, or nests deeper than the stack, must not take the other hooks with it.
    const fault = doubt("Not checked", `${path} could not be checked: ${messageOf(error)}.`);
    return { problems: [problemAt({ file: path, line: 1 }, fault)], envReads: [], cachedFiles: [] };
  }
}

/** Finds the local files that load with the handler, and whether each is certain to. */
function crawl(modules: Modules, handler: Module) {
  const reached = new Map<Module, boolean>();
  const helpers = new Set<string>();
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
      const isData =
        destination.kind === "unread" &&
        destination.path.endsWith(".json") &&
        !inNodeModules(destination.path);
      if (destination.kind === "local" || isData) helpers.add(destination.path);
      if (destination.kind === "local") {
        if ("program" in destination.module) visit(destination.module, loads);
        else found.push(destination.module);
      }
      problems.push(...(loads ? found : found.map(conditional)));
    }
  }

  visit(handler, true);
  return { reached, helpers, problems };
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
