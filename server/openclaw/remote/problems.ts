import type { Problem } from "@/lib/problem";
import { isUnencrypted, UNENCRYPTED } from "@/lib/remote";
import type { Mask } from "@/server/mask";
import { code, codeList } from "@/server/wording";
import { explainUnknown } from "../checks/event-names";
import { isKnownEvent } from "../events";
import type { GatewayHook } from "../gateway/types";
import type { Sight } from "./sight";

const MAX_UNKNOWN = 10;

/** The gateway's own word, since it judges with its PATH and its environment. */
export function unmetRequirements({ missing, events }: GatewayHook): Problem[] {
  const unmet = (kind: string, summary: string, fix: string): Problem => ({
    code: kind,
    severity: "error",
    step: "requirements",
    summary,
    message: `${summary}, says the gateway. ${fix}`,
  });
  const install = "Install it on the gateway's machine, where its PATH reaches.";
  return [
    missing.os.length > 0 &&
      unmet("missing-os", `It runs only on ${codeList(missing.os, "or")}`, "Turn it off there."),
    ...missing.bins.map((name) => unmet("missing-binary", `${code(name)} is not on PATH`, install)),
    missing.anyBins.length > 0 &&
      unmet("missing-binary", `None of ${codeList(missing.anyBins, "or")} is on PATH`, install),
    ...missing.env.map((name) =>
      unmet("missing-env", `${code(name)} is not set`, "Set it on the gateway's machine."),
    ),
    ...missing.config.map((key) =>
      unmet("missing-config", `${code(key)} is not set in the config`, "Set it in the gateway's config."),
    ),
    events.length === 0 &&
      unmet("no-events", "It names no events", "List them under `metadata.openclaw.events` in its HOOK.md."),
  ].filter((problem) => problem !== false);
}

export function unknownEvents({ events }: GatewayHook): Problem[] {
  const unknown = [...new Set(events)].filter((event) => !isKnownEvent(event));
  return unknown.slice(0, MAX_UNKNOWN).map((event) => {
    const { code, summary, message, isCertain } = explainUnknown(event);
    const severity = isCertain && !events.some(isKnownEvent) ? "error" : "warning";
    return { code, summary, message, severity, step: "fired" };
  });
}

export function connectionProblems(url: string): Problem[] {
  if (!isUnencrypted(url)) return [];
  const summary = "The connection is not encrypted";
  return [{ code: "remote-unencrypted", severity: "info", summary, message: UNENCRYPTED }];
}

/** What stands in place of the hooks, so that the switcher does not count a silent gateway as a healthy one. */
export function unseen(why: string): Problem {
  return { code: "remote-unseen", severity: "warning", summary: "Its hooks are unknown", message: why };
}

export function configProblems({ gateway: { refusal }, config }: Sight, mask: Mask): Problem[] {
  if (config.isApplied !== false) return [];
  const cause = refusal
    ? `It refused its last reload: ${mask(refusal.reason)}. Mend that on its machine, or turn the hook off.`
    : "If that lasts, restart it.";
  return [
    {
      code: "remote-not-applied",
      severity: refusal ? "error" : "warning",
      summary: "The saved config is not in force",
      message: `The gateway runs an earlier config than the one that is saved. ${cause}`,
    },
  ];
}
