import type { StepId } from "@/lib/hook";
import { checkBootstrapPaths } from "./bootstrap";
import type { HookCheck, InstallCheck } from "./check";
import { CONFIG_CHECKS } from "./config";
import { ENTRY_CHECKS } from "./entry";
import { checkEvents } from "./events";
import { checkFound } from "./found";
import { checkHandler } from "./handler";
import { checkEncoding, checkMetadata } from "./metadata";
import { checkEntryReferences, checkOtherReferences } from "./references";
import { RELEASE_CHECKS } from "./release";
import { checkRequirements } from "./requirements";
import { checkBlocksReload, checkSelection } from "./selection";
import { SURROUNDINGS_CHECKS } from "./surroundings";

/** Makes a check's problems the evidence for a step of the ladder. */
function at(step: StepId, check: HookCheck): HookCheck {
  return (hook, install) => check(hook, install).map((problem) => ({ ...problem, step }));
}

/** In the ladder's order, so that among problems of one severity the lowest step's comes first. */
const HOOK_CHECKS = [
  at("found", checkFound),
  at("requirements", checkRequirements),
  at("requirements", checkMetadata),
  at("selected", checkSelection),
  at("loaded", checkHandler),
  at("fired", checkEvents),
  ...ENTRY_CHECKS,
  checkEncoding,
  checkBootstrapPaths,
  checkEntryReferences,
  checkBlocksReload,
];

/** What else is wrong with a folder that OpenClaw never reads can wait until it does. */
const UNREAD_CHECKS = [at("found", checkFound), checkBlocksReload];

const INSTALL_CHECKS = [...RELEASE_CHECKS, ...SURROUNDINGS_CHECKS, ...CONFIG_CHECKS, checkOtherReferences];

export const hookProblems: HookCheck = (hook, install) => {
  const isUnread = hook.standing.is === "skipped" || hook.standing.is === "shadowed";
  return (isUnread ? UNREAD_CHECKS : HOOK_CHECKS).flatMap((check) => check(hook, install));
};

export const installProblems: InstallCheck = (subject) => INSTALL_CHECKS.flatMap((check) => check(subject));
