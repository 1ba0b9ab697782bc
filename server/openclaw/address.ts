import { readJson, readText } from "@/server/files";
import { setting } from "@/server/host";
import type { Config } from "./config/read";
import type { SecretInput } from "./config/schema";
import type { GatewayAddress } from "./gateway/types";
import { profileOf, resolvePath } from "./host";
import { lookUp } from "./config/tree";

const DEFAULT_PORT = 18789;

/** A profile with no port of its own gets one from the FNV-1a hash of its name. */
function profilePort(profile: string): number {
  const hash = Buffer.from(profile).reduce((sum, byte) => Math.imul(sum ^ byte, 16777619) >>> 0, 2166136261);
  return 20000 + (hash % 40000);
}

function portOf({ host, settings }: Config): number {
  const fromEnv = Number(/(?:^|:)(\d+)$/.exec(setting(host, "OPENCLAW_GATEWAY_PORT") ?? "")?.[1]);
  if (fromEnv > 0 && fromEnv < 65536) return fromEnv;
  const profile = profileOf(host);
  return settings.gateway?.port ?? (profile ? profilePort(profile) : DEFAULT_PORT);
}

/** Secrets from `exec` and `store` providers are out of reach, since Hookscope runs nothing of the user's. */
function resolveSecret(given: SecretInput | undefined, { host, settings }: Config): unknown {
  if (typeof given !== "object") {
    const name = /^\$\{?([A-Z][A-Z0-9_]*)\}?$/.exec(given ?? "")?.[1];
    return name ? host.env[name] : given;
  }
  if (given.source === "env") return host.env[given.id];
  const provider = settings.secrets?.providers?.[given.provider ?? "default"];
  if (given.source !== "file" || !provider?.path) return undefined;

  const file = resolvePath(host, provider.path);
  const pointer = given.id.split("/").slice(1);
  const keys = pointer.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return provider.mode === "singleValue" ? readText(file) : lookUp(readJson(file), keys);
}

/** What is written down, else what the environment holds. */
export function credentialsOf(
  written: { token?: SecretInput; password?: SecretInput } | undefined,
  config: Config,
): Pick<GatewayAddress, "token" | "password"> {
  const credential = (given: SecretInput | undefined, variable: string) => {
    const value = resolveSecret(given, config);
    return (typeof value === "string" && value.trim()) || setting(config.host, variable);
  };
  return {
    token: credential(written?.token, "OPENCLAW_GATEWAY_TOKEN"),
    password: credential(written?.password, "OPENCLAW_GATEWAY_PASSWORD"),
  };
}

/** Always on loopback: a remote gateway's hooks are not the ones in these files. */
export function gatewayAddress(config: Config): GatewayAddress {
  const { auth, tls } = config.settings.gateway ?? {};
  return {
    url: `${tls?.enabled ? "wss" : "ws"}://127.0.0.1:${portOf(config)}`,
    ...credentialsOf(auth, config),
  };
}
