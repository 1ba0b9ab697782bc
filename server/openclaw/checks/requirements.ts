import path from "node:path";
import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { code, codeList } from "@/server/wording";
import type { Definition } from "../env/sources";
import type { InstallOption } from "../hook-md/manifest";
import type { Install } from "../install";
import { nodePlatform } from "../requirements";
import { fileFix, inManifest, type HookCheck, type HookSubject } from "./check";

/** A hook, or a skill, which states its requirements in the same way. */
interface Needer extends Pick<HookSubject, "entry" | "requirements"> {
  folder: Parameters<typeof inManifest>[0];
}

type Noun = "hook" | "skill";

function installHint(noun: Noun, options: InstallOption[], bins: string[]): string {
  const fitting = options.filter(
    (it) => it.kind !== "bundled" && (it.bins.length === 0 || it.bins.some((bin) => bins.includes(bin))),
  );
  const hints = fitting.map(({ kind, label, package: name, repository, formula }) => {
    const how = name
      ? kind === "npm"
        ? `npm install -g ${name}`
        : name
      : formula
        ? `brew install ${formula}`
        : repository;
    return [label, how && (label ? `(${code(how)})` : code(how))].filter(Boolean).join(" ");
  });
  return hints.some(Boolean) ? ` The ${noun} suggests: ${hints.filter(Boolean).join(", or ")}.` : "";
}

function whyUnset(name: string, { entry }: Needer, { config, host, paths }: Install, noun: Noun): string {
  const trusted = showPath(host, paths.dotenvFile);
  const placeOf = ({ file, source }: Definition) =>
    file ? showPath(host, file) : source === "config" ? "`env.vars`" : "the environment";
  const definitions = config.definitions.filter((it) => it.name === name);
  const blank = definitions.find(({ value, blocked }) => !blocked && !value.trim());
  const blocked = definitions.find((it) => it.blocked);

  if (blank) {
    const hidden = definitions.find(({ value, blocked }) => !blocked && value.trim());
    const effect = hidden
      ? `, which hides its value in ${placeOf(hidden)}. Unset it there and restart the gateway`
      : ". Give it a value there and restart the gateway";
    return `is blank in ${placeOf(blank)}${effect}`;
  }
  if (entry?.env?.[name] !== undefined) return `is blank in the ${noun}'s \`env\`. Give it a value`;
  if (blocked)
    return `is one that OpenClaw refuses to take from ${placeOf(blocked)}. Move it to ${trusted} and restart the gateway`;
  return `is not set. Set it in the ${noun}'s settings, or in ${trusted} with a restart of the gateway`;
}

export function missingProblems(needer: Needer, install: Install, noun: Noun): Problem[] {
  const { folder, requirements } = needer;
  const { missing, missingByFiles } = requirements;
  const missingProblem = (kind: string, word: string, summary: string, message: string): Problem => ({
    code: `missing-${kind}`,
    severity: "error",
    summary,
    message,
    place: inManifest(folder, word),
  });
  const binary = (names: string[], seenHere: boolean) => {
    const asPath = names.find((name) => path.isAbsolute(name));
    const fix = asPath
      ? `OpenClaw looks for it on PATH, and takes no full path: write ${code(path.basename(asPath))}.`
      : seenHere
        ? "It is on this shell's PATH but not on the gateway's: add its folder to the PATH of the gateway's service."
        : `Install it where the gateway's PATH reaches.${installHint(noun, folder.manifest.install, names)}`;
    const summary =
      names.length > 1 ? `None of ${codeList(names, "or")} is on PATH` : `${codeList(names)} is not on PATH`;
    const need =
      names.length > 1 ? `one of the programs ${codeList(names, "or")}` : `the program ${codeList(names)}`;
    return missingProblem(
      "binary",
      names[0] ?? "",
      summary,
      `The ${noun} needs ${need}, which is not found. ${fix}`,
    );
  };

  return [
    ...missing.os
      .slice(0, 1)
      .map((os) =>
        missingProblem(
          "os",
          os,
          `It runs only on ${codeList(missing.os, "or")}`,
          `The ${noun}'s \`os\` allows only ${codeList(missing.os, "or")}, and this is ${code(process.platform)}. Turn it off here, or add this system to \`os\` if the handler works on it.`,
        ),
      ),
    ...missing.bins.map((name) => binary([name], !missingByFiles.bins.includes(name))),
    ...(missing.anyBins.length > 0 ? [binary(missing.anyBins, missingByFiles.anyBins.length === 0)] : []),
    ...missing.env.map((name) => {
      const why = missingByFiles.env.includes(name)
        ? whyUnset(name, needer, install, noun)
        : `is set here, but not for the running gateway. Make sure that it is in ${showPath(install.host, install.paths.dotenvFile)}, and restart the gateway`;
      const problem = missingProblem(
        "env",
        name,
        `${code(name)} is not set`,
        `The ${noun} needs the variable ${code(name)}, which ${why}.`,
      );
      return { ...problem, fix: { label: "Set it", settings: { variable: name } } };
    }),
    ...missing.config.map((key) =>
      missingProblem(
        "config",
        key,
        `${code(key)} is not set in the config`,
        `The ${noun} needs the config key ${code(key)}, which is absent, false, zero or blank. Set it in ${showPath(install.host, install.config.file)}.`,
      ),
    ),
  ];
}

const checkDoubts: HookCheck = (hook) => {
  const { folder, requirements, address } = hook;
  const { satisfied, eligible, unknown, missing, missingByFiles } = requirements;
  const { os, env } = folder.manifest.requires;
  const misspelt = satisfied && !eligible ? os.filter((it) => nodePlatform(it) === process.platform) : [];
  const onlyThere = (["bins", "anyBins", "env", "config"] as const).flatMap((kind) =>
    missingByFiles[kind].filter((name) => !missing[kind].includes(name)),
  );
  return [
    ...misspelt.map((written): Problem => ({
      code: "os-spelling",
      severity: "error",
      summary: `${code(written)} must be spelt ${code(process.platform)}`,
      message: `OpenClaw's list accepts ${code(written)} in \`os\`, but its loader does not and skips the hook. Write ${code(process.platform)}.`,
      place: inManifest(folder, written),
      fix: fileFix(hook, "Correct it", { kind: "os", ...address, os: os.map(nodePlatform) }),
    })),
    ...unknown.map((key): Problem => ({
      code: "requirement-unknown",
      severity: "info",
      summary: `Only the gateway knows ${code(key)}`,
      message: `Whether the hook loads is unknown: it needs ${code(key)}, which ${env.includes(key) ? "may be in a `.env` that Hookscope does not read" : "is not in the config but may get a default at start-up"}. Start the gateway to find out, or set the key.`,
      place: inManifest(folder, key),
    })),
    ...onlyThere.slice(0, 1).map((first): Problem => ({
      code: "gateway-disagrees",
      severity: "info",
      summary: `Only the gateway has ${codeList(onlyThere)}`,
      message: `The running gateway has ${codeList(onlyThere)}, but this shell and the files do not. The gateway's view counts; one started from this shell would skip the hook.`,
      place: inManifest(folder, first),
    })),
  ];
};

export const checkRequirements: HookCheck = (hook, install) => [
  ...missingProblems(hook, install, "hook"),
  ...checkDoubts(hook, install),
];
