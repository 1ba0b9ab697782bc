import type { StepId } from "@/lib/hook";
import type { HookCheck, InstallCheck } from "./check";
import { checkCondition } from "./condition";
import { checkDuplicates, checkEmptyOverrides } from "./duplicates";
import { checkEncodings, checkFiles, checkFound, checkStrayFiles } from "./files";
import { checkGuard } from "./guards";
import { checkHeaders, checkTimeout, checkType } from "./handler";
import { checkKeys, checkMarkedOff } from "./keys";
import { checkLaunches } from "./launches";
import { checkMatcher } from "./matcher";
import { checkQuoting, checkSyntax } from "./quoting";
import { checkSilenced, checkSwitches, checkTrust } from "./switches";
import { checkUnchecked } from "./unchecked";
import { checkVariables } from "./variables";

/** In the ladder's order, so that among problems of one severity the lowest step's comes first. */
const HOOK_CHECKS: [StepId | undefined, HookCheck[]][] = [
  ["found", [checkFound]],
  ["requirements", [checkType, checkSyntax, checkQuoting, checkLaunches, checkVariables, checkHeaders]],
  ["enabled", [checkMarkedOff]],
  ["selected", [checkSilenced, checkDuplicates]],
  ["fired", [checkMatcher, checkCondition]],
  [undefined, [checkGuard, checkTimeout, checkKeys, checkUnchecked]],
];

const INSTALL_CHECKS = [
  checkFiles,
  checkEncodings,
  checkSwitches,
  checkTrust,
  checkEmptyOverrides,
  checkStrayFiles,
];

export const hookProblems: HookCheck = (subject) => {
  const place = { file: subject.entry.file, line: subject.entry.line };
  return HOOK_CHECKS.flatMap(([step, checks]) =>
    checks.flatMap((check) => check(subject)).map((problem) => ({ place, step, ...problem })),
  );
};

export const installProblems: InstallCheck = (install) => INSTALL_CHECKS.flatMap((check) => check(install));
