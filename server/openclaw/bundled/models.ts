import * as z from "zod";
import type { ConfiguredModels } from "@/lib/bundled";
import { lookUp } from "../config/tree";
import type { Install } from "../install";

// OpenClaw validates these keys itself. Here, a part that has another shape only suggests nothing.

const choice = z.union([
  z.string().transform((primary) => ({ primary, fallbacks: [] })),
  z.object({ primary: z.string().optional(), fallbacks: z.array(z.string()).default([]) }),
]);

const agentModels = z.object({
  model: choice.optional().catch(undefined),
  models: z.record(z.string(), z.object({ alias: z.string().optional() }).catch({})).catch({}),
});

const providers = z
  .record(z.string(), z.object({ models: z.array(z.object({ id: z.string() })) }).catch({ models: [] }))
  .catch({});

/** The aliases, then the models, that the config names anywhere. */
export function configuredModels({ config: { settings }, mask }: Install): ConfiguredModels {
  const { defaults: shared = {}, entries, list = [] } = settings.agents ?? {};
  const defaults = agentModels.parse(shared);
  const agents = (entries ? Object.values(entries) : list).map((agent) => agentModels.parse(agent));
  const scopes = [defaults, ...agents];

  const listed = scopes.flatMap(({ models }) => Object.entries(models)).filter(([id]) => !id.endsWith("*"));
  const aliases = listed.map(([id, { alias }]) => ({ value: alias?.trim() ?? "", aliasOf: mask(id) }));
  const models = [
    ...scopes.flatMap(({ model }) => [model?.primary ?? "", ...(model?.fallbacks ?? [])]),
    ...listed.map(([id]) => id),
    ...Object.entries(providers.parse(lookUp(settings, ["models", "providers"]))).flatMap(
      ([provider, { models }]) => models.map(({ id }) => `${provider}/${id}`),
    ),
  ].map((value) => ({ value, aliasOf: null }));

  const suggestions = new Map<string, ConfiguredModels["suggestions"][number]>();
  for (const suggestion of [...aliases, ...models]) {
    const { value } = suggestion;
    if (value && mask(value) === value && !suggestions.has(value)) suggestions.set(value, suggestion);
  }

  const [primary, ...others] = new Set(
    (agents.length > 0 ? agents : [defaults]).map(({ model }) => model?.primary ?? defaults.model?.primary),
  );
  return {
    primary: primary && others.length === 0 ? mask(primary) : null,
    suggestions: [...suggestions.values()],
  };
}
