import type { Problem } from "@/lib/problem";
import { describeFollowed } from "../releases/followed";
import { NEWEST, versionOf } from "../releases/rules";
import type { InstallCheck } from "./check";

const checkTested: InstallCheck = ({ install: { config, rules } }): Problem[] => {
  const { version, source, isTested } = config.followed;
  if (version === null) return [];
  const message = describeFollowed(config.followed);
  if (!isTested) {
    const summary = `OpenClaw ${version} is untested`;
    const advice = "Where a verdict surprises you, compare it with `openclaw hooks list`.";
    return [{ code: "release-untested", severity: "warning", summary, message: `${message} ${advice}` }];
  }
  if (source === "package" && rules.reloadsHooks) return [];
  const loading = rules.reloadsHooks
    ? ""
    : " It loads hooks only as it starts, so each change to them needs a restart.";
  const protocol =
    rules.protocol === NEWEST.protocol
      ? ""
      : ` Its gateway speaks protocol ${rules.protocol}, which Hookscope does not, so verdicts come from files.`;
  const summary = `Following the rules of OpenClaw ${version}`;
  return [{ code: "release-rules", severity: "info", summary, message: message + loading + protocol }];
};

const checkRunning: InstallCheck = ({ install: { release }, gateway }) => {
  const running = gateway && versionOf(gateway.connection);
  if (!running || !release.version || running === release.version) return [];
  return [
    {
      code: "release-differs",
      severity: "warning",
      summary: "The gateway runs another release",
      message: `The gateway runs OpenClaw ${running}, but verdicts follow the installed package, ${release.version}. Stop the gateway and start it again, or set \`HOOKSCOPE_OPENCLAW\` to the package that it runs.`,
    },
  ];
};

export const RELEASE_CHECKS = [checkTested, checkRunning];
