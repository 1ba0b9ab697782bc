import path from "node:path";
import { parse } from "dotenv";
import { VARIABLE_NAME } from "@/lib/settings";
import { readText } from "@/server/files";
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

function readDotenv(
  { drafts }: Host,
  file: string,
  isBlocked: (name: string) => boolean = () => false,
): Definition[] {
  const text = drafts?.has(file) ? drafts.get(file) : readText(file);
  return Object.entries(parse(text ?? ""))
    .filter(([name]) => VARIABLE_NAME.test(name))
    .map(([name, value]) => ({ name, value, source: "dotenv", file, blocked: isBlocked(name) }));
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
export function startupDefinitions(host: Host, rules: Rules): Definition[] {
  return [
    ...Object.entries(host.env).flatMap(([name, value]) =>
      value === undefined ? [] : [{ name, value, source: "process" as const }],
    ),
    ...readDotenv(host, path.join(host.cwd, ".env"), (name) => isBlockedInWorkingFolder(name, rules)),
    ...trustedDotenvFiles(host, rules).flatMap((file) => readDotenv(host, file)),
  ];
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
