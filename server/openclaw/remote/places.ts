import path from "node:path";
import { REMOTE_NAME } from "@/lib/remote";
import { listFolder } from "@/server/files";
import { hashOf } from "@/server/hash";

const remotesDir = (dataDir: string) => path.join(dataDir, "remotes");

export const remoteFile = (dataDir: string, name: string) => path.join(remotesDir(dataDir), `${name}.json`);

/** Each gateway gets a key of its own, so that none can present another's proof. */
export function deviceFile(dataDir: string, id: string): string {
  return path.join(remotesDir(dataDir), "devices", `${hashOf(id, 16)}.json`);
}

export function remoteNames(dataDir: string): string[] {
  return listFolder(remotesDir(dataDir))
    .flatMap(({ name }) => (name.endsWith(".json") ? path.basename(name, ".json") : []))
    .filter((name) => REMOTE_NAME.test(name))
    .sort();
}
