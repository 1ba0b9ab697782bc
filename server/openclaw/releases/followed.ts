import * as z from "zod";
import { parseValue } from "@/server/changes/json5/values";
import { readJson } from "@/server/files";
import type { Host } from "@/server/host";
import { findRelease } from "../release";
import { rulesOf, type Rules } from "./rules";

/** The release that an install is judged as, and how that is known. */
export interface Followed {
  version: string | null;
  source: "package" | "gateway" | "stamp" | "none";
  rules: Rules;
  /** False if the rules are only those of the nearest tested release. */
  isTested: boolean;
}

const stamped = z.object({ meta: z.object({ lastTouchedVersion: z.string().min(1).max(40) }) });

function following(version: string | null, source: Followed["source"]): Followed {
  const rules = rulesOf(version);
  return { version, source, rules, isTested: rules.release === version };
}

/** The package comes first, since it is what the gateway will be at its next start. */
export function followedRelease(host: Host, configFile: string): Followed {
  const { version } = findRelease(host);
  if (version) return following(version, "package");
  const running = host.runningVersion?.();
  if (running) return following(running, "gateway");
  const stamp = stamped.safeParse(readJson(configFile, parseValue)).data?.meta.lastTouchedVersion;
  return stamp ? following(stamp, "stamp") : following(null, "none");
}

const WITNESSES = {
  package: "the installed package",
  gateway: "the running gateway",
  stamp: "the config's `meta.lastTouchedVersion`",
};

export function describeFollowed({ version, source, rules, isTested }: Followed): string {
  if (source === "none") return `The release is unknown, so the rules of OpenClaw ${rules.release} apply.`;
  const release = `OpenClaw ${version ?? ""}, going by ${WITNESSES[source]}`;
  return isTested
    ? `The rules are those of ${release}.`
    : `This is ${release}. It is untested, so the rules of the nearest tested release, ${rules.release}, apply.`;
}
