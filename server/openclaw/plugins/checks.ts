import path from "node:path";
import { PLUGIN_SLOTS, type PluginRow, type PluginSlot } from "@/lib/plugins";
import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { code, codeList, didYouMean } from "@/server/wording";
import { showKey } from "../config/tree";
import type { Install } from "../install";
import { isId, slotHolder } from "./activation";
import type { CatalogPlugin } from "./catalog";
import { NATIVE_MANIFEST } from "./manifest";
import { missingGrant, whyNotStarted } from "./predict";
import { registrationsOf } from "./registrations";
import { TYPED_HOOKS, typedNamesOf } from "./typed-table";

type Check = (plugin: CatalogPlugin, row: Omit<PluginRow, "problems">, install: Install) => Problem[];

const FAULTS = {
  "no-manifest": "is missing. Add one with an `id` and a `configSchema`",
  "bad-manifest": "is not a JSON object. Correct its syntax",
  "no-id": "has no `id`. Add one",
  "no-schema": 'has no `configSchema`. Add one, if only `{ "type": "object" }`',
};

const grantKey = (id: string, grant: string) => ["plugins", "entries", id, "hooks", grant];

const manifestOf = ({ dir }: CatalogPlugin) => ({ file: path.join(dir, NATIVE_MANIFEST) });

const checkManifest: Check = (plugin) =>
  plugin.fault
    ? [
        {
          code: "plugin-manifest",
          severity: "error",
          summary: "Its manifest is not valid",
          message: `${code(NATIVE_MANIFEST)} ${FAULTS[plugin.fault]}.`,
          place: manifestOf(plugin),
        },
      ]
    : [];

const checkCopies: Check = ({ hides }, _row, { host }) =>
  hides.map((dir) => ({
    code: "plugin-shadowed",
    severity: "warning",
    summary: "Another copy is ignored",
    message: `${showPath(host, dir)} has the same id, and loses to this one. To use it, name it first in \`plugins.load.paths\`.`,
  }));

const checkStart: Check = (plugin, { state, typedHooks, codeHooks }, { config }) => {
  const why = whyNotStarted(config, plugin);
  if (!why || !["enabled", "idle"].includes(state) || typedHooks.length + codeHooks.length === 0) return [];
  const problem = {
    code: "plugin-not-started",
    severity: "warning",
    summary: "The gateway does not start it",
  } as const;
  return why === "not-named"
    ? [
        {
          ...problem,
          message:
            "OpenClaw lists it as enabled, but starts a plugin of yours only if the config names it. Turn it on in `plugins.entries`.",
          fix: { label: "Turn it on", intent: { kind: "plugin", id: plugin.id, on: true } },
        },
      ]
    : [
        {
          ...problem,
          message: 'Nothing in its manifest asks for a start. Add `"activation": { "onStartup": true }`.',
          place: manifestOf(plugin),
        },
      ];
};

const checkGrants: Check = (plugin, { typedHooks }, { config }) => {
  const idle = plugin.active ? typedHooks.filter((hook) => hook.idle).map(({ name }) => name) : [];
  const grantFor = (name: string) => missingGrant(config, plugin, name);
  return [...new Set(idle.flatMap((name) => grantFor(name) ?? []))].map((grant) => {
    const names = codeList([...new Set(idle.filter((name) => grantFor(name) === grant))]);
    const power = grant === "allowPromptInjection" ? "add to prompts" : "read conversations";
    return {
      code: "typed-hook-not-granted",
      severity: "warning",
      summary: `It may not ${power}`,
      message: `OpenClaw drops its ${names}. If you trust it to ${power}, set ${showKey(grantKey(plugin.id, grant))} to true.`,
      place: config.placeOf(grantKey(plugin.id, grant)),
    };
  });
};

const checkNames: Check = (plugin, { typedHooks }, { rules }) => {
  if (!plugin.active || plugin.origin === "bundled") return [];
  const names = typedNamesOf(rules);
  const unknown = typedHooks.filter(({ name, idle }) => idle && !names.includes(name));
  const misplaced = registrationsOf(plugin).inCode.flatMap(({ events, place }) =>
    events.filter((name) => TYPED_HOOKS.has(name)).map((name) => ({ name, place })),
  );
  return [
    ...unknown.map(({ name, place }): Problem => ({
      code: "unknown-typed-hook",
      severity: "warning",
      summary: `${code(name)} is not a typed hook`,
      message: `OpenClaw ${rules.release} ignores ${code(`api.on("${name}")`)}.${name.includes(":") ? " For an event, call `api.registerHook`." : didYouMean(name, names)}`,
      place,
    })),
    ...misplaced.map(({ name, place }): Problem => ({
      code: "typed-hook-as-event",
      severity: "warning",
      summary: `${code(name)} is registered as an event`,
      message: `A handler that is given to \`api.registerHook\` never hears ${code(name)}. Call ${code(`api.on("${name}", …)`)} instead.`,
      place,
    })),
  ];
};

const CHECKS = [checkManifest, checkStart, checkGrants, checkNames, checkCopies];

export const pluginProblems: Check = (...subject) => CHECKS.flatMap((check) => check(...subject));

export const loadFailure = (error: string): Problem => ({
  code: "plugin-failed",
  severity: "error",
  summary: "The gateway reports an error",
  message: error,
});

/** Without a refusal it is only a note, since every switch passes through this state. */
export const stillLoaded = (refusal: string | null): Problem => ({
  code: "plugin-still-loaded",
  severity: refusal === null ? "info" : "warning",
  summary: "The gateway still runs it",
  message:
    refusal === null
      ? "Its hooks go on running until the gateway takes up the config."
      : `Its hooks go on running, because the gateway refused the config: ${refusal}`,
});

/** `ids` is null unless every plugin is known. */
export function configProblems({ config }: Install, ids: string[] | null): Problem[] {
  const { settings, placeOf } = config;
  if (settings.plugins?.enabled === false) {
    return [
      {
        code: "plugins-off",
        severity: "warning",
        summary: "All plugins are off",
        message: "`plugins.enabled` is false, so no plugin loads, and none of their hooks. Set it to true.",
        place: placeOf(["plugins", "enabled"]),
      },
    ];
  }
  const named = [
    ...Object.entries(settings.plugins?.entries ?? {})
      .filter(([, { enabled }]) => enabled !== false)
      .map(([id]) => ({ id, keys: ["plugins", "entries", id] })),
    ...(Object.keys(PLUGIN_SLOTS) as PluginSlot[]).map((slot) => ({
      id: slotHolder(settings, slot),
      keys: ["plugins", "slots", slot],
    })),
  ];
  return named.flatMap(({ id, keys }): Problem[] =>
    !id || !ids || ids.some(isId(id))
      ? []
      : [
          {
            code: "plugin-not-found",
            severity: "warning",
            summary: `No plugin is named ${code(id)}`,
            message: `${showKey(keys)} names a plugin that is not installed.${didYouMean(id, ids) || " Install it, or remove the setting."}`,
            place: placeOf(keys),
          },
        ],
  );
}
