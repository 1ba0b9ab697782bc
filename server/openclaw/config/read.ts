import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Place } from "@/lib/problem";
import { lineFinder } from "@/server/changes/json5/locate";
import { closedFolderAt } from "@/server/files";
import { setting, type Host, type Variables } from "@/server/host";
import {
  configDefinitions,
  startupDefinitions,
  withDefinitions,
  type Definition,
  type DotenvFault,
} from "../env/sources";
import { resolvePath } from "../host";
import { locate } from "../locate";
import { followedRelease, type Followed } from "../releases/followed";
import { NEWEST, type Rules } from "../releases/rules";
import { ConfigError, pastLimit } from "./error";
import { readTree } from "./includes";
import { readConfigText } from "./parse";
import { configSchema, describeIssue, type Settings } from "./schema";
import { descend, showKey, valueOf, type ConfigNode, type KeyPath } from "./tree";

export interface Config {
  file: string;
  /** The release by whose rules it was read. */
  followed: Followed;
  /** The text of the file and of each include. Empty if there is no config file. */
  texts: ReadonlyMap<string, string>;
  /** As written, with `${VAR}` left in place. */
  tree: ConfigNode;
  /** By file, each place at which it is included. */
  mounts: ReadonlyMap<string, KeyPath[]>;
  /** As OpenClaw sees it. Holds secrets, and is never written back. */
  settings: Settings;
  /** The host, with the variables that `.env` files and the config add. */
  host: Host;
  definitions: Definition[];
  /** The `.env` files whose variables are missing from `definitions`. */
  dotenvFaults: DotenvFault[];
  /** Each `${VAR}` in the config. */
  references: { name: string; path: KeyPath }[];
  /** Where a key is written, or else its nearest parent. */
  placeOf: (path: KeyPath) => Place;
}

const MAX_REFERENCES = 10_000;
const MAX_FILLED_IN = 4 * 1024 * 1024;

const REFERENCE = /\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g;

const referencesIn = (text: string) =>
  [...text.matchAll(REFERENCE)].flatMap(([, escaped, name]) => (escaped || !name ? [] : [name]));

export function substitute(text: string, env: Variables): string {
  return text.replace(REFERENCE, (whole, escaped: string, name: string) =>
    escaped ? whole.slice(1) : env[name] || whole,
  );
}

const envBlock = z.object({ env: z.looseObject({ vars: z.record(z.string(), z.unknown()).optional() }) });

/** Names directly under `env` are retired, but count once the gateway has migrated them. */
function definedIn(config: unknown, rules: Rules): Definition[] {
  const { vars, ...flat } = envBlock.safeParse(config).data?.env ?? {};
  return configDefinitions({ ...vars, ...flat }, rules).filter(
    ({ value }) => referencesIn(value).length === 0,
  );
}

function placeFinder(tree: ConfigNode, texts: ReadonlyMap<string, string>): Config["placeOf"] {
  const finders = new Map<string, ReturnType<typeof lineFinder>>();
  return (keys) => {
    const { file, path } = descend(tree, keys).node.origin;
    const text = texts.get(file);
    if (text !== undefined && !finders.has(file)) finders.set(file, lineFinder(text));
    return { file, line: finders.get(file)?.(path) };
  };
}

/** Throws a ConfigError where OpenClaw would refuse the config.  */
export function readConfig(given: Host): Config {
  const { drafts } = given;
  // The rules decide which variables count, and variables say where the package is.
  const offered = startupDefinitions(given, NEWEST);
  const startupHost = withDefinitions(given, offered.definitions);
  const file = locate(startupHost).configFile;
  const followed = followedRelease(startupHost, file);
  const { rules } = followed;
  const { definitions: atStartup, faults: dotenvFaults } =
    rules === NEWEST ? offered : startupDefinitions(given, rules);

  const texts = new Map<string, string>();
  const read = (name: string) => {
    const text = texts.get(name) ?? drafts?.get(name) ?? readConfigText(name);
    texts.set(name, text);
    return text;
  };
  const extraRoots = rules.readsIncludeRoots
    ? (setting(startupHost, "OPENCLAW_INCLUDE_ROOTS") ?? "").split(path.delimiter)
    : [];
  const roots = [
    path.dirname(file),
    ...extraRoots.filter((it) => it.trim()).map((it) => resolvePath(startupHost, it)),
  ];
  // In a folder that is closed to this user, the file only seems to be missing.
  const mayBeThere = existsSync(file) || closedFolderAt(file) !== undefined;
  const exists = drafts?.has(file) ? drafts.get(file) !== null : mayBeThere;
  const { tree, mounts } = readTree(file, { roots, read: exists ? read : () => "{}" });
  const placeOf = placeFinder(tree, texts);

  // `env.vars` can both feed a `${VAR}` and hold one, so it is applied before and after substitution.
  const { env } = withDefinitions(given, [...atStartup, ...definedIn(valueOf(tree), rules)]);
  const references: Config["references"] = [];
  let filledIn = 0;
  const substituted = valueOf(tree, (text, path) => {
    for (const name of referencesIn(text)) {
      filledIn += env[name]?.length ?? 0;
      if (references.push({ name, path }) > MAX_REFERENCES || filledIn > MAX_FILLED_IN)
        throw pastLimit(
          `The config has more than ${MAX_REFERENCES} \`\${VAR}\`, or they fill in over 4 MiB`,
          file,
        );
    }
    return substitute(text, env);
  });
  const definitions = [...atStartup, ...definedIn(substituted, rules)];

  const { data: settings, error } = configSchema.safeParse(substituted);
  if (settings) {
    return {
      file,
      followed,
      texts,
      tree,
      mounts,
      settings,
      host: withDefinitions(given, definitions),
      definitions,
      dotenvFaults,
      references,
      placeOf,
    };
  }
  const { path: keys, fault } = describeIssue(error.issues[0] as z.core.$ZodIssue);
  const subject = keys.length > 0 ? showKey(keys as KeyPath) : "The config";
  throw new ConfigError("config-invalid", `${subject} ${fault}.`, placeOf(keys as KeyPath));
}
