import { basename } from "node:path";
import type { Program } from "@babel/types";
import type { Problem } from "@/lib/problem";
import { messageOf } from "@/server/errors";
import { bindingsIn, lineOf, type Binding } from "./ast";
import type { Disk } from "./disk";
import { inNodeModules, manifestOf, nearestPackage, type Package } from "./packages";
import {
  isImportOrExport,
  isTypeScript,
  parseSource,
  redeclaresCommonJsName,
  type Format,
  type Parsed,
} from "./parse";
import { doubt, problemAt, type Fault } from "./problems";
import { findImportMeta, surveyOf, type Survey } from "./survey";

/** A file that Node can compile. */
export interface Source extends Parsed {
  /** The path to show. */
  file: string;
  /** The path that Node works from. */
  realPath: string;
  text: string;
  format: Format;
  /** Why it has that format, as the end of a sentence that starts "because". */
  formatReason: string;
  bindings: Map<string, Binding>;
  survey: Survey;
}

export function readSource(disk: Disk, file: string, realPath: string): Source | Problem {
  if (isTypeScript(realPath) && inNodeModules(realPath)) {
    return problemAt({ file, line: 1 }, typeScriptInPackage(realPath));
  }

  const extension = /\.([cm])[jt]s$/.exec(realPath);
  const scope = extension ? undefined : nearestPackage(disk, realPath);
  if (typeof scope?.manifest === "string") return problemAt({ file: scope.file, line: 1 }, unreadable(scope));
  const { type } = manifestOf(scope);
  const byExtension = extension && (extension[1] === "m" ? "module" : "commonjs");
  const declared = byExtension ?? (type === "module" || type === "commonjs" ? type : undefined);

  let text: string;
  try {
    text = disk.read(realPath);
  } catch (error) {
    return problemAt(
      { file, line: 1 },
      doubt("Not checked", `${file} was not checked: ${messageOf(error)}.`),
    );
  }
  const parsed = parseSource(realPath, text, declared);
  if (!("program" in parsed)) return { ...parsed, place: { ...parsed.place, file } };

  const survey = surveyOf(parsed.program);
  const moduleLine = lineOfModuleSyntax(parsed, survey);
  const formatReason = extension
    ? `its name ends in ${extension[0]}`
    : declared && scope
      ? `${scope.file} has \`"type": "${declared}"\``
      : `line ${moduleLine ?? 1} has ES module syntax`;

  if (declared === "commonjs" && moduleLine !== undefined) {
    const fix = extension
      ? "Rename the file, or use `require` and `module.exports`"
      : 'Set `"type": "module"` in a package.json in the file\'s own folder';
    return problemAt(
      { file, line: moduleLine },
      {
        code: "handler-module-type",
        cause: "ES module syntax in CommonJS",
        message: `${basename(file)} is written as an ES module, but Node loads it as CommonJS because ${formatReason}. ${fix}.`,
      },
    );
  }
  const format = declared ?? (moduleLine === undefined ? "commonjs" : "module");
  return {
    ...parsed,
    file,
    realPath,
    text,
    format,
    formatReason,
    survey,
    bindings: bindingsIn(parsed.program.body),
  };
}

export function typeScriptInPackage(path: string): Fault {
  return {
    code: "handler-typescript",
    cause: "TypeScript inside node_modules",
    message: `Node refuses to run TypeScript inside node_modules, where ${path} is. Compile it to JavaScript, or move it out.`,
  };
}

function lineOfModuleSyntax({ program, hasTopLevelAwait }: Parsed, survey: Survey): number | undefined {
  const node =
    program.body.find(isImportOrExport) ??
    findImportMeta(survey) ??
    redeclaresCommonJsName(program) ??
    (hasTopLevelAwait ? firstAwait(program, survey) : undefined);
  return node && lineOf(node);
}

function firstAwait(program: Program, { nodes }: Survey) {
  const functions = nodes.filter((node) => "async" in node && node.async);
  const isInside = (start: number) =>
    functions.some((fn) => (fn.start ?? 0) < start && start < (fn.end ?? 0));
  return nodes.find((node) => node.type === "AwaitExpression" && !isInside(node.start ?? 0)) ?? program;
}

function unreadable({ file, manifest }: Package): Fault {
  const cause = "Not a valid package.json";
  const fact = `Node reads ${file} to learn the module type, and it is not a valid package.json`;
  const fix = "Make it a strict JSON object, with no comments or trailing commas.";
  return manifest === "invalid"
    ? { code: "handler-package-json", cause, message: `${fact}. ${fix}` }
    : doubt(cause, `${fact}, though Node may overlook the fault. ${fix}`);
}
