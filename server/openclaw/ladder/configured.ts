// The four steps that the files and the config decide.
import path from "node:path";
import { showPath } from "@/server/host";
import { code, codeList } from "@/server/wording";
import { entryKey, EXTRA_DIRS_KEY, MASTER_KEY } from "../config/keys";
import { cause, passed, type Climb, type Rung } from "./rung";

const NOT_FOUND = { skipped: "skipped", shadowed: "shadowed", elsewhere: "wont-load" } as const;
const OFF: Omit<Rung, "evidence"> = { state: "off", basis: "observed", verdict: "off" };

export const found: Climb = (hook, { host, release }) => {
  const { folder, standing, problems } = hook;
  if (standing.is !== "found") {
    const state = problems.every(({ severity }) => severity === "info") ? "off" : "failed";
    return { state, basis: "observed", ...cause(hook, "found"), verdict: NOT_FOUND[standing.is] };
  }
  if (folder.inCode) return passed("observed", `Registered in code by ${code(folder.root.pluginId ?? "")}`);
  if (folder.root.source !== "bundled") return passed("observed", `In ${showPath(host, folder.dir)}`);
  return passed("observed", `Bundled with OpenClaw ${release.version ?? ""}`.trim());
};

export const requirements: Climb = (hook) => {
  const { askedGateway, eligible, unknown } = hook.requirements;
  const { events, requires, always, written } = hook.folder.manifest;
  const needs = always ? requires.os : Object.values(requires).flat();
  const basis = askedGateway || needs.length === 0 ? "observed" : "predicted";
  const why = cause(hook, "requirements");

  if (!eligible || (events.length === 0 && !written.tooLong))
    return { state: "failed", basis, ...why, verdict: "blocked" };
  if (unknown.length > 0 || written.tooLong) return { state: "open", basis: "unknown", ...why };
  if (needs.length === 0) return passed(basis, "It needs nothing, and names its events");
  const witness = askedGateway ? "says the gateway" : "going by the files and this shell";
  return passed(basis, `${codeList(needs)}: met, ${witness}`);
};

export const enabled: Climb = ({ folder, entry, enablement }, { config }) => {
  if (folder.root.source === "plugin") return passed("observed", "Its plugin is enabled");
  if (enablement === "not-opted-in") return { ...OFF, evidence: "A workspace hook must be turned on" };
  if (entry?.enabled === undefined) return passed("observed", "No entry turns it off");

  const place = config.placeOf(entryKey(folder.key, "enabled"));
  if (entry.enabled) return passed("observed", "Its entry turns it on", place);
  const reason = `Disabled in ${path.basename(place.file)}${place.line ? `, line ${place.line}` : ""}`;
  return { ...OFF, evidence: "Its entry turns it off", place, reason };
};

export const selected: Climb = (hook, { selection, config }) => {
  const { key, name, inCode } = hook.folder;
  const by = (evidence: string, keys?: string[]) =>
    passed("observed", evidence, keys && config.placeOf(keys));
  if (!hook.selected) return { ...OFF, ...cause(hook, "selected") };
  if (inCode) return by("The master switch is not off, and the allowlist does not apply to it");
  if (selection.mode !== "open") {
    const named = [key, name].find((it) => selection.entries.has(it));
    return named === undefined
      ? by("An installed pack names it")
      : by("One of the hooks your config names", entryKey(named));
  }
  if (selection.because === "master") return by("The master switch is on and no names narrow it", MASTER_KEY);
  if (selection.because === "always")
    return by("This release selects every hook, whatever the entries name", MASTER_KEY);
  if (selection.because === "handlers")
    return by("`hooks.internal.handlers` is set, which selects every hook");
  if (selection.because === "extra-dirs")
    return by("An extra folder is set, which selects every hook", EXTRA_DIRS_KEY);
  return by("An installed pack names no hooks, which selects every hook");
};
