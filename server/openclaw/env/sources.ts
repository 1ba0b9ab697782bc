import path from "node:path";
import { VARIABLE_NAME } from "@/lib/settings";
import { variablesIn } from "@/server/changes/dotenv";
import { readText, stat } from "@/server/files";
import type { Host } from "@/server/host";
import { openClawHome } from "../host";
import { locate } from "../locate";
import { NEWEST, type Rules } from "../releases/rules";
import { isBlockedInConfig, isBlockedInWorkingFolder } from "./blocked";

/** One source's word on one variable, whether or not OpenClaw takes it. */
export interface Definition {
  name: string;
  value: string;
  source: "process" | "dotenv" | "config";
  file?: string;
  /** OpenClaw refuses this name from this source. */
  blocked?: boolean;
}

/** OpenClaw finds nothing in UTF-16. It may well read the others, so what they define is unknown. */
export interface DotenvFault {
  file: string;
  why: "utf-16" | "too-large" | "too-slow" | "not-regular";
}

const MAX_DOTENV_BYTES = 1024 * 1024;

function readDotenv({ drafts }: Host, file: string): Record<string, string> | DotenvFault["why"] {
  const text = drafts?.has(file) ? drafts.get(file) : readText(file, MAX_DOTENV_BYTES);
  if (text === undefined) {
    const stats = stat(file);
    // Password managers serve a `.env` through a pipe.
    if (stats?.isFIFO()) return "not-regular";
    if (stats?.isFile() && stats.size > MAX_DOTENV_BYTES) return "too-large";
  }
  if (!text) return {};
  return /^(\uFFFD{2})?\0?([^\0]\0){2}/.test(text) ? "utf-16" : (variablesIn(text) ?? "too-slow");
}

const gatewayEnvFile = (host: Host) => path.join(openClawHome(host), ".config", "openclaw", "gateway.env");

/** The `.env` files that OpenClaw trusts, strongest first. */
export function trustedDotenvFiles(host: Host, rules: Rules = NEWEST): string[] {
  const { stateDir, configDir } = locate(host, rules);
  const home = openClawHome(host);
  const usesStandardState =
    host.env.OPENCLAW_STATE_DIR === undefined || stateDir === path.join(home, ".openclaw");
  const gatewayEnv = usesStandardState && rules.readsGatewayEnv ? [gatewayEnvFile(host)] : [];
  return [...new Set([path.join(stateDir, ".env"), ...gatewayEnv, path.join(configDir, ".env")])];
}

/** What is defined before the config is read, strongest first. */
export function startupDefinitions(host: Host, rules: Rules) {
  const definitions = Object.entries(host.env).flatMap(([name, value]): Definition[] =>
    value === undefined ? [] : [{ name, value, source: "process" }],
  );
  const faults = new Map<string, DotenvFault>();
  function add(file: string, isBlocked: (name: string) => boolean) {
    const read = readDotenv(host, file);
    if (typeof read === "string") return void faults.set(file, { file, why: read });
    for (const [name, value] of Object.entries(read)) {
      if (VARIABLE_NAME.test(name))
        definitions.push({ name, value, source: "dotenv", file, blocked: isBlocked(name) });
    }
  }
  add(path.join(host.cwd, ".env"), (name) => isBlockedInWorkingFolder(name, rules));
  for (const file of trustedDotenvFiles(host, rules)) add(file, () => false);
  return { definitions, faults: [...faults.values()] };
}

export function configDefinitions(variables: Record<string, unknown>, rules: Rules): Definition[] {
  return Object.entries(variables).flatMap(([key, value]) => {
    const name = key.trim();
    if (typeof value !== "string" || !VARIABLE_NAME.test(name)) return [];
    return [{ name, value, source: "config" as const, blocked: isBlockedInConfig(name, rules) }];
  });
}

/** The first definition wins, even a blank one. Only the config can fill a blank. */
export function definitionsInForce(definitions: Definition[]): Map<string, Definition> {
  const inForce = new Map<string, Definition>();
  for (const definition of definitions) {
    const earlier = inForce.get(definition.name);
    const wins =
      definition.source === "config" ? definition.value.trim() && !earlier?.value.trim() : !earlier;
    if (wins && !definition.blocked) inForce.set(definition.name, definition);
  }
  return inForce;
}

export function withDefinitions(host: Host, definitions: Definition[]): Host {
  const inForce = [...definitionsInForce(definitions).values()];
  return { ...host, env: Object.fromEntries(inForce.map(({ name, value }) => [name, value])) };
}
