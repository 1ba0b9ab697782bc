import type { Fact } from "@/lib/gateway";
import type { Problem } from "@/lib/problem";
import { setting } from "@/server/host";
import { code } from "@/server/wording";
import type { Config } from "../config/read";
import type { ShownSettings } from "./settings";

type Gateway = NonNullable<ShownSettings["gateway"]>;

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/;

const BINDS = new Map([
  ["loopback", "Its own machine only"],
  ["lan", "Every network interface"],
  ["tailnet", "The Tailscale address"],
  ["auto", "Its own machine only, or every interface in a container"],
]);

const AUTHS = new Map([
  ["token", "Token"],
  ["password", "Password"],
  ["trusted-proxy", "Trusted proxy"],
  ["none", "None"],
]);

/** The setting that opens the gateway to other machines, if one does. */
function exposureOf({ bind = "loopback", customBindHost = "", tailscale }: Gateway): string | null {
  if (tailscale?.mode && tailscale.mode !== "off") return `gateway.tailscale.mode: "${tailscale.mode}"`;
  const staysHere = bind === "custom" ? LOOPBACK.test(customBindHost) : ["loopback", "auto"].includes(bind);
  return staysHere ? null : `gateway.bind: "${bind}"`;
}

function authOf({ auth }: Gateway, config: Config | undefined) {
  const has = (kind: "token" | "password") =>
    Boolean(auth?.[kind] || (config && setting(config.host, `OPENCLAW_GATEWAY_${kind.toUpperCase()}`)));
  const mode = auth?.mode ?? (has("password") ? "password" : "token");
  // Without files, the gateway's environment is unknown.
  return {
    mode,
    lacksSecret: config !== undefined && (mode === "token" || mode === "password") && !has(mode),
  };
}

function bindFact({ bind, customBindHost = "", tailscale }: Gateway): Fact {
  const shared = tailscale?.mode && tailscale.mode !== "off" && `, shared by Tailscale ${tailscale.mode}`;
  const reach = bind === "custom" ? code(customBindHost) : BINDS.get(bind ?? (shared ? "loopback" : "auto"));
  return { label: "Bind", value: bind ?? "Default", note: `${reach ?? ""}${shared || ""}` };
}

/** As the config has them. A flag of `openclaw gateway` can override each, which no RPC reveals. */
export function describeAccess(gateway: Gateway, config?: Config): { facts: Fact[]; problems: Problem[] } {
  const { mode, lacksSecret } = authOf(gateway, config);
  const exposure = exposureOf(gateway);
  const facts: Fact[] = [
    gateway.mode
      ? { label: "Mode", value: gateway.mode }
      : { label: "Mode", value: "Not set", note: "`openclaw gateway` needs `gateway.mode` to start" },
    bindFact(gateway),
    {
      label: "Auth",
      value: AUTHS.get(mode) ?? mode,
      ...(mode === "none" && {
        tone: exposure ? "bad" : "warning",
        note: "Any client that reaches it is let in",
      }),
      ...(lacksSecret && { note: `No ${mode} is set in the config or the environment` }),
    },
  ];
  if (!exposure || (mode !== "none" && !lacksSecret)) return { facts, problems: [] };

  const problem: Problem = {
    code: "gateway-exposed",
    severity: mode === "none" ? "error" : "warning",
    summary: "The gateway is exposed with no auth",
    message: `${code(exposure)} opens the gateway to other machines, and ${mode === "none" ? '`gateway.auth.mode` is `"none"`' : `no ${mode} was found for it`}. OpenClaw should refuse to start like this. If it does run, anyone who reaches it can run code as you. Set a token or password under \`gateway.auth\`, or keep the gateway on loopback.`,
    place: config?.placeOf(["gateway", "auth", "mode"]),
  };
  return { facts, problems: [problem] };
}
