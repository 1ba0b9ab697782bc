import type { Json } from "@/lib/settings";
import { WORKSPACE, type TestInput, type TestResult } from "@/lib/test-run";
import { spellingsOf, worthHiding } from "@/recorder/openclaw/secret-rule";
import type { Variables } from "@/server/host";
import { maskOfValues, type Mask } from "@/server/mask";
import { mapFields } from "@/server/workbench/json-text";
import type { Install } from "../install";
import { knownSecrets } from "../secrets";
import { suppliedFor } from "./samples";

type Workspace = Pick<TestResult["workspace"], "kind" | "path">;

/** With the `.env` files and `env.vars`. An entry's `env` is not there, as it is not in the gateway. */
export function environmentOf({ config }: Install): Variables {
  return Object.fromEntries(
    Object.entries(config.host.env).filter(([name]) => !name.startsWith("HOOKSCOPE_")),
  );
}

export function maskOf({ config }: Install): Mask {
  return maskOfValues(worthHiding([], knownSecrets(config).flatMap(spellingsOf)));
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
