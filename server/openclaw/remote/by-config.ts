import { faultInUrl } from "@/lib/remote";
import { fingerprint } from "@/server/files";
import type { Host } from "@/server/host";
import { credentialsOf } from "../address";
import { ConfigError } from "../config/error";
import { readConfig, type Config } from "../config/read";
import { trustedDotenvFiles } from "../env/sources";
import { targetId } from "../locate";
import type { Remote } from "./book";
import { deviceFile } from "./places";

const MEND_SECRET = "Set `gateway.remote.token` or `gateway.remote.password` to the one that it runs with.";

export const isRemoteMode = ({ settings }: Config) => settings.gateway?.mode === "remote";

function remoteIn(config: Config, dataDir: string): Remote | null {
  if (!isRemoteMode(config)) return null;
  const given = config.settings.gateway?.remote;
  const url = given?.url?.trim() ?? "";
  const id = `remote ${targetId(config.host)}`;
  const fault = faultInUrl(url);
  if (fault) {
    const cause = `\`gateway.mode\` is \`"remote"\`, but \`gateway.remote.url\` is ${url ? "not usable" : "not set"}.`;
    return { name: "remote", id, fault: `${cause} ${fault}` };
  }
  const remote = {
    deviceFile: deviceFile(dataDir, `${id} ${url}`),
    mendSecret: MEND_SECRET,
    tlsFingerprint: given?.tlsFingerprint,
  };
  return {
    name: new URL(url).host,
    id: `${id} ${url}`,
    address: { url, ...credentialsOf(given, config), remote },
  };
}

/** The gateway that an install with `gateway.mode: "remote"` uses. A broken config keeps the last answer. */
export function remoteByConfig(host: Host, dataDir: string): () => Remote | null {
  let last: { files: string[]; stamp: string; remote: Remote | null } | undefined;
  const stampOf = (files: string[]) => files.map(fingerprint).join();
  return () => {
    if (last && stampOf(last.files) === last.stamp) return last.remote;
    try {
      const config = readConfig(host);
      const files = [config.file, ...config.texts.keys(), ...trustedDotenvFiles(host)];
      last = { files, stamp: stampOf(files), remote: remoteIn(config, dataDir) };
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
    }
    return last?.remote ?? null;
  };
}
