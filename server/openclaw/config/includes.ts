import path from "node:path";
import { lineFinder } from "@/server/changes/json5/locate";
import { MAX_DEPTH } from "@/server/excess";
import { isInside, realPath, stat } from "@/server/files";
import { ConfigError, pastLimit } from "./error";
import { MAX_CONFIG_BYTES, parseConfigText } from "./parse";
import { merge, type ConfigNode, type KeyPath, type Origin } from "./tree";

const MAX_INCLUDE_DEPTH = 10;
// These are Hookscope's own, far above any real config. A file counts each time that it is included.
const MAX_INCLUDES = 1000;
const MAX_VALUES = 100_000;
const MAX_TOTAL_LENGTH = 4 * 1024 * 1024;

interface IncludeOptions {
  /** The folders that included files must stay within. */
  roots: string[];
  read: (file: string) => string;
}

/** Reads a config file with all its `$include`s. */
export function readTree(configFile: string, { roots, read }: IncludeOptions) {
  /** By file, each place in the whole config at which it is included. */
  const mounts = new Map<string, KeyPath[]>();
  const total = { includes: 0, values: 0, length: 0 };

  function fault(origin: Origin, code: `config-${string}`, message: string, awaited?: string) {
    const line = lineFinder(read(origin.file))(origin.path);
    return new ConfigError(code, message, { file: origin.file, line }, awaited);
  }

  function whyRefused(file: string, chain: string[]): string | undefined {
    const real = realPath(file) ?? file;
    const contained =
      roots.some((root) => isInside(root, file)) &&
      (real === file || roots.some((root) => isInside(realPath(root) ?? root, real)));
    if (!contained) {
      return "is outside the config's folder. Move it in, or name its folder in `OPENCLAW_INCLUDE_ROOTS`";
    }
    if (chain.includes(file)) return "includes itself in a circle. Remove one of the includes";
    if (chain.length > MAX_INCLUDE_DEPTH)
      return `is more than ${MAX_INCLUDE_DEPTH} includes deep. Flatten them`;
    const stats = stat(file);
    if (!stats) return "does not exist. Create it, or correct the path";
    if (stats.size > MAX_CONFIG_BYTES) return "is over OpenClaw's limit of 2 MiB. Split it";
    if (stats.isFile() && stats.nlink > 1)
      return "is a hard link, which OpenClaw refuses. Replace it with a copy";
  }

  function include(given: unknown, origin: Origin, chain: string[]): ConfigNode {
    if (typeof given !== "string") {
      throw fault(origin, "config-include", "`$include` takes a path or a list of paths.");
    }
    const file = path.resolve(path.dirname(origin.file), given);
    const refusal = whyRefused(file, chain);
    if (refusal) throw fault(origin, "config-include", `The \`$include\` of \`${given}\` ${refusal}.`, file);
    if (++total.includes > MAX_INCLUDES)
      throw pastLimit(`The config has more than ${MAX_INCLUDES} includes`, origin.file);
    const parentMount = mounts.get(origin.file)?.at(-1) ?? [];
    return readFile(file, [...parentMount, ...origin.path.slice(0, -1)], chain);
  }

  function toNode(value: unknown, origin: Origin, chain: string[]): ConfigNode {
    if (origin.path.length > MAX_DEPTH)
      throw pastLimit(`The config is nested more than ${MAX_DEPTH} levels deep`, origin.file);
    if (++total.values > MAX_VALUES)
      throw pastLimit(`The config has more than ${MAX_VALUES} values`, origin.file);
    const at = (key: string | number) => ({ file: origin.file, path: [...origin.path, key] });
    if (Array.isArray(value)) {
      return { kind: "array", origin, items: value.map((item, index) => toNode(item, at(index), chain)) };
    }
    if (typeof value !== "object" || value === null) return { kind: "scalar", origin, value };

    const siblings = Object.entries(value).filter(([key]) => key !== "$include");
    const members = new Map(siblings.map(([key, member]) => [key, toNode(member, at(key), chain)]));
    const own: ConfigNode = { kind: "object", origin, members };
    if (!("$include" in value)) return own;

    const included = [value.$include]
      .flat()
      .map((given) => include(given, at("$include"), chain))
      .reduce(merge, { kind: "object", origin, members: new Map() });
    if (members.size === 0) return { ...included, includedAt: origin };
    if (included.kind === "object") return { ...merge(included, own), includedAt: origin };
    throw fault(
      at("$include"),
      "config-include",
      "An `$include` with keys beside it must include an object.",
    );
  }

  function readFile(file: string, mount: KeyPath, chain: string[]): ConfigNode {
    mounts.set(file, [...(mounts.get(file) ?? []), mount]);
    const text = read(file);
    total.length += text.length;
    if (total.length > MAX_TOTAL_LENGTH) throw pastLimit("With its includes the config is over 4 MiB", file);
    return toNode(parseConfigText(file, text), { file, path: [] }, [...chain, file]);
  }

  return { tree: readFile(configFile, [], []), mounts };
}
