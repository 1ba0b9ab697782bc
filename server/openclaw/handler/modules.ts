import { extname } from "node:path";
import type { Problem } from "@/lib/problem";
import { realPathOf, type Disk } from "./disk";
import { loadTimeSteps, type Step } from "./load-time";
import { inNodeModules, manifestOf, nearestPackage } from "./packages";
import { doubt, problemAt, type Fault } from "./problems";
import { resolveModule, type Request } from "./resolve";
import { readSource, type Source } from "./source";

const MAX_FILES = 64;
/** In all of a handler's files. It bounds the memory that their syntax trees hold. */
const MAX_NODES = 250_000;

export interface Module extends Source {
  steps: Step[];
}

/** Where an import leads. */
export type Destination =
  | { kind: "builtin" }
  | { kind: "fault"; fault: Fault }
  /** Data, a binary, or code in a package: it is there, and is not read. */
  | { kind: "unread"; path: string }
  | { kind: "local"; path: string; module: Module | Problem };

/** The files of one handler, each read once. */
export class Modules {
  private readonly read = new Map<string, Module | Problem>();
  private nodes = 0;

  constructor(readonly disk: Disk) {}

  open(file: string, realPath = realPathOf(file)): Module | Problem {
    const opened = this.read.get(realPath) ?? this.load(file, realPath);
    this.read.set(realPath, opened);
    return opened;
  }

  follow(from: Module, specifier: string, by: Request["by"]): Destination {
    const resolution = resolveModule(this.disk, { specifier, by, from: from.realPath });
    if (resolution.kind !== "file") return resolution;

    const path = realPathOf(resolution.path);
    const isCode = /^(\.[cm]?[jt]s)?$/.test(extname(path));
    const isLinkedPackage = inNodeModules(resolution.path);
    if (!isCode || isLinkedPackage || inNodeModules(path) || this.isOpenClaws(path))
      return { kind: "unread", path };
    return { kind: "local", path, module: this.open(path, path) };
  }

  /** The module behind a specifier, if it is one that could be read. */
  moduleAt(from: Module, specifier: string, by: Request["by"]): Module | undefined {
    const destination = this.follow(from, specifier, by);
    return destination.kind === "local" && "program" in destination.module ? destination.module : undefined;
  }

  private load(file: string, realPath: string): Module | Problem {
    if (this.read.size >= MAX_FILES) {
      const message = `Only the first ${MAX_FILES} files of a handler are checked, and this one has more.`;
      return problemAt({ file, line: 1 }, doubt("Not checked", message));
    }
    const source = readSource(this.disk, file, realPath);
    if (!("program" in source)) return source;
    this.nodes += source.survey.nodes.length;
    if (this.nodes > MAX_NODES) throw new Error(`its code is past the limit of ${MAX_NODES} syntax nodes`);
    return { ...source, steps: loadTimeSteps(source) };
  }

  /** An OpenClaw built from source is outside node_modules, and still thousands of files. */
  private isOpenClaws(path: string): boolean {
    return manifestOf(nearestPackage(this.disk, path)).name === "openclaw";
  }
}
