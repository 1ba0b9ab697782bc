import { inspect } from "node:util";
import { MASK, type Json } from "@/lib/settings";
import { WORKSPACE, type TestInput, type TestResult } from "@/lib/test-run";
import { Secrets } from "@/recorder/openclaw/secrets";
import { mapFields } from "@/server/workbench/json-text";
import type { Variables } from "../host";
import type { Install } from "../install";
import { knownSecrets, type Mask } from "../secrets";
import { suppliedFor } from "./samples";

type Workspace = Pick<TestResult["workspace"], "kind" | "path">;

/** With the `.env` files and `env.vars`. An entry's `env` is not there, as it is not in the gateway. */
export function environmentOf({ config }: Install): Variables {
  return Object.fromEntries(
    Object.entries(config.host.env).filter(([name]) => !name.startsWith("HOOKSCOPE_")),
  );
}

/** As `JSON.stringify` and `console.log` spell a secret that has quotes or backslashes. */
function escapedForms(secret: string): string[] {
  return [JSON.stringify(secret), inspect(secret)].map((it) => it.slice(1, -1)).filter((it) => it !== secret);
}

/** The recorder's rule adds the secrets as a URL spells them. */
export function maskOf({ config, paths, mask }: Install): Mask {
  const secrets = new Secrets(paths.stateDir, config.host.env);
  secrets.learn(config.settings);
  const escaped = knownSecrets(config).flatMap(escapedForms);
  return (text) => secrets.mask(mask(escaped.reduce((rest, form) => rest.replaceAll(form, MASK), text)));
}

/** A handler may find its workspace through the config, and must not be led to the real one that way. */
function configFor({ config }: Install, workspace: Workspace): Json {
  const cfg = structuredClone(config.settings);
  if (workspace.kind === "scratch") {
    const agents = (cfg.agents ??= {});
    const all = [(agents.defaults ??= {}), ...Object.values(agents.entries ?? {}), ...(agents.list ?? [])];
    for (const agent of all) agent.workspace = workspace.path;
  }
  return cfg as Json;
}

/** The context that the handler gets. A `cfg` in the input stands in place of the real one. */
export function contextFor(install: Install, event: string, input: TestInput, workspace: Workspace) {
  const supplied = suppliedFor(event).map(({ name }): [string, Json] => [
    name,
    name === "cfg" ? configFor(install, workspace) : {},
  ]);
  const given = mapFields(input.context, (text) => text.replaceAll(WORKSPACE, () => workspace.path));
  return { ...Object.fromEntries(supplied), ...given };
}
