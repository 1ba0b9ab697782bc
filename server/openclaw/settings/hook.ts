import type { VariablePlace } from "@/lib/intent";
import { FROM_ENTRY, type HookSettings, type Json, type Options, type Variable } from "@/lib/settings";
import { isObject } from "@/server/changes/json5/values";
import { redactValue } from "@/server/changes/redact";
import { showPath } from "@/server/host";
import { writtenValue } from "../config/assign";
import { entryKey } from "../config/keys";
import { definitionsInForce } from "../env/sources";
import type { Install } from "../install";
import type { SurveyedHook } from "../survey";

const FORMS = ["bootstrap-extra-files", "session-memory", "boot-md", "command-logger"] as const;

const asObject = (value: Json | undefined) => (isObject(value) ? value : {});

/** An entry's free-form options, as they are written and as they may be shown. */
export function optionsOf(key: string, { config, mask }: Install): { stored: Options; shown: Options } {
  const entry = Object.entries(asObject(writtenValue(config, entryKey(key))));
  const stored = Object.fromEntries(entry.filter(([option]) => option !== "enabled" && option !== "env"));
  return { stored, shown: asObject(redactValue(stored, entryKey(key), mask)) };
}

/** The value, if all of it is a `${VAR}`. */
export const referenceIn = (value: string) => (/^\$\{[A-Z_][A-Z0-9_]*\}$/.test(value) ? value : null);

/** What a hook or a skill wants of the environment. */
interface Needs extends Pick<SurveyedHook, "entry" | "requirements"> {
  required: string[];
  /** From `process.env`, with no fallback. */
  read: string[];
  mentioned: string[];
  /** Where its entry's `env` is in the config, and that in words. */
  envKey: string[];
  fromEntry: string;
}

function needsOf({ folder, entry, handler, requirements }: SurveyedHook): Needs {
  const reads = handler?.envReads ?? [];
  return {
    entry,
    requirements,
    required: folder.manifest.requires.env,
    read: reads.filter(({ hasFallback }) => !hasFallback).map(({ name }) => name),
    mentioned: folder.root.source === "bundled" ? [] : reads.map(({ name }) => name),
    envKey: entryKey(folder.key, "env"),
    fromEntry: FROM_ENTRY,
  };
}

export function listVariables(
  { entry, requirements, required, read, mentioned, envKey, fromEntry }: Needs,
  { config, paths }: Install,
): Variable[] {
  const places: Record<VariablePlace, Options> = {
    entry: asObject(writtenValue(config, envKey)),
    dotenv: Object.fromEntries(
      config.definitions.filter(({ file }) => file === paths.dotenvFile).map(({ name }) => [name, ""]),
    ),
    vars: asObject(writtenValue(config, ["env", "vars"])),
  };
  const inForce = definitionsInForce(config.definitions);

  function satisfiedFrom(name: string): string | null {
    const { value = "", file, source } = inForce.get(name) ?? {};
    if (value.trim())
      return file
        ? showPath(config.host, file)
        : source === "config"
          ? "`env.vars`"
          : "this shell's environment";
    if (entry?.env?.[name]?.trim()) return fromEntry;
    const onlyGatewayHasIt =
      requirements.missingByFiles.env.includes(name) && !requirements.missing.env.includes(name);
    return onlyGatewayHasIt ? "the gateway's own environment" : null;
  }

  const own = new Set([...required, ...Object.keys(places.entry), ...mentioned]);
  return [...new Set([...own, ...Object.keys(places.dotenv), ...Object.keys(places.vars)])].map((name) => ({
    name,
    unrelated: !own.has(name),
    required: required.includes(name),
    readFromProcess: read.includes(name),
    satisfiedFrom: satisfiedFrom(name),
    stored: (Object.keys(places) as VariablePlace[]).flatMap((place) => {
      const value = Object.hasOwn(places[place], name) ? places[place][name] : undefined;
      if (typeof value !== "string") return [];
      return [{ place, reference: referenceIn(value) }];
    }),
  }));
}

export function hookSettings(hook: SurveyedHook, install: Install): HookSettings {
  const { key, root } = hook.folder;
  return {
    key,
    form: (root.source === "bundled" && FORMS.find((form) => form === key)) || null,
    options: optionsOf(key, install).shown,
    variables: listVariables(needsOf(hook), install),
    dotenvFile: install.paths.dotenvFile,
  };
}
