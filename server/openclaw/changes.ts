import { ChangeDesk } from "@/server/changes/desk";
import { ChangeHistory } from "@/server/changes/history";
import { setting, type Host } from "@/server/host";
import type { Config } from "./config/read";
import type { GatewayView } from "./gateway/types";
import { openClawPlanner } from "./intents/planner";
import { targetId } from "./locate";

export function openDesk(host: Host, dataDir: string, gateway: () => GatewayView | null): ChangeDesk {
  const history = new ChangeHistory(dataDir, targetId(host));
  return new ChangeDesk(history, openClawPlanner(host, history, gateway));
}

/** OpenClaw's own modes in which something else manages the config. */
export function whyReadOnly({ host }: Config): string | null {
  const mode = ["OPENCLAW_NIX_MODE", "OPENCLAW_CONFIG_READONLY"].find((name) => setting(host, name) === "1");
  return mode
    ? `OpenClaw's config is read-only here, because \`${mode}=1\`. Change it where it is generated.`
    : null;
}
