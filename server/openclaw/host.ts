import path from "node:path";
import { Failure } from "@/server/errors";
import { expandPath, setting, type Host } from "@/server/host";

export const PROFILE_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/i;

export function openClawHome(host: Host): string {
  return expandPath(host, setting(host, "OPENCLAW_HOME") ?? "~");
}

/** A path from the config or a variable, made absolute as OpenClaw does it. */
export function resolvePath(host: Host, given: string): string {
  return expandPath(host, given, openClawHome(host));
}

export function profileOf(host: Host): string | null {
  const profile = setting(host, "OPENCLAW_PROFILE");
  return profile && PROFILE_NAME.test(profile) && profile.toLowerCase() !== "default" ? profile : null;
}

export function profileDir(host: Host): string {
  const profile = profileOf(host);
  return path.join(openClawHome(host), profile ? `.openclaw-${profile}` : ".openclaw");
}

/** What `openclaw --profile NAME` does. Paths set by hand stay, unless they are the former profile's own. */
export function withProfile(host: Host, profile: string): Host {
  if (!PROFILE_NAME.test(profile)) {
    throw new Failure("refused", "A profile's name has only letters, digits, `_` and `-`.");
  }
  const next = { ...host, env: { ...host.env, OPENCLAW_PROFILE: profile } };
  const custom = (name: string, formerDefault: string) => {
    const given = setting(host, name);
    return given && resolvePath(host, given) !== formerDefault ? given : undefined;
  };
  const stateDir = custom("OPENCLAW_STATE_DIR", profileDir(host)) ?? profileDir(next);
  const configFile = custom("OPENCLAW_CONFIG_PATH", path.join(profileDir(host), "openclaw.json"));
  return {
    ...host,
    env: {
      ...next.env,
      OPENCLAW_STATE_DIR: stateDir,
      OPENCLAW_CONFIG_PATH: configFile ?? path.join(stateDir, "openclaw.json"),
      OPENCLAW_GATEWAY_PORT:
        setting(host, "OPENCLAW_GATEWAY_PORT") ?? (profile === "dev" ? "19001" : undefined),
    },
  };
}
