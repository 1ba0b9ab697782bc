import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Node } from "@babel/types";
import { textFile, textOf, type Item } from "@/server/changes/snapshot";
import { isInside } from "@/server/files";
import { childrenOf, pathOf } from "../handler/ast";
import { Disk, realPathOf } from "../handler/disk";
import { manifestOf, nearestPackage } from "../handler/packages";
import { parseSource } from "../handler/parse";
import { resolveModule, type Request } from "../handler/resolve";

export interface Relocated {
  items: Item[];
  /** The files outside the folder that it goes on using where they are. */
  borrowed: string[];
  /** The scripts that work out paths as they run, which no rewriting can follow. */
  doubtful: string[];
}

const nodesIn = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(nodesIn)];

function loadOf(node: Node): { source: Node; by: Request["by"] } | undefined {
  if ("source" in node && node.source) return { source: node.source, by: "import" };
  const isRequire = node.type === "CallExpression" && pathOf(node.callee) === "require";
  return isRequire && node.arguments[0] ? { source: node.arguments[0], by: "require" } : undefined;
}

const asksOwnPlace = (node: Node) =>
  node.type === "MetaProperty" || (node.type === "Identifier" && /^__(dir|file)name$/.test(node.name));

/** The package.json that a script needs in order to be read as `type` in `dir`, if it needs one. */
export function packageFor(dir: string, type: string | undefined): Item[] {
  const above = nearestPackage(new Disk(new Map()), path.join(realPathOf(dir), "package.json"));
  if (manifestOf(above).type === type) return [];
  return [textFile("package.json", `${JSON.stringify({ type }, null, 2)}\n`)];
}

/** A hook's files as they must be to work from `to`: whatever reaches out of the folder gets a full path. */
export function relocate(items: Item[], from: string, to: string): Relocated {
  const disk = new Disk(new Map());
  const home = realPathOf(from);
  const borrowed = new Set<string>();
  const doubtful = new Set<string>();

  function repointed(name: string, text: string): string {
    const file = path.join(home, name);
    const parsed = parseSource(file, text, undefined);
    const nodes = "program" in parsed ? nodesIn(parsed.program) : [];
    const loads = nodes.flatMap((node) => loadOf(node) ?? []);
    if (nodes.some(asksOwnPlace) || loads.some(({ source }) => source.type !== "StringLiteral"))
      doubtful.add(name);

    let result = text;
    for (const { source, by } of loads.sort((a, b) => (b.source.start ?? 0) - (a.source.start ?? 0))) {
      if (source.type !== "StringLiteral") continue;
      const found = resolveModule(disk, { specifier: source.value, by, from: file });
      if (found.kind !== "file" || isInside(home, found.path)) continue;
      borrowed.add(found.path);
      const specifier = JSON.stringify(by === "import" ? pathToFileURL(found.path).href : found.path);
      result = result.slice(0, source.start ?? 0) + specifier + result.slice(source.end ?? 0);
    }
    return result;
  }

  function moved(item: Item): Item {
    if (item.kind === "link") {
      const target = path.resolve(home, path.dirname(item.name), item.target);
      const inward = path.relative(path.join(home, path.dirname(item.name)), target);
      return { ...item, target: isInside(home, target) ? inward : target };
    }
    // A package manager may have left the original read-only.
    const mode = item.mode | 0o200;
    const isOwnScript = /\.[cm]?[jt]s$/.test(item.name) && !item.name.includes("node_modules");
    const text = isOwnScript ? textOf(item) : null;
    return text === null ? { ...item, mode } : textFile(item.name, repointed(item.name, text), mode);
  }

  const hasPackage = items.some(({ name }) => name === "package.json");
  const { type } = manifestOf(nearestPackage(disk, path.join(home, "HOOK.md")));
  return {
    items: [...items.map(moved), ...(hasPackage ? [] : packageFor(to, type))],
    borrowed: [...borrowed],
    doubtful: [...doubtful],
  };
}
