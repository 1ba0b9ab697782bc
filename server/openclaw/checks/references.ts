import type { Problem } from "@/lib/problem";
import { showPath } from "@/server/host";
import { code } from "@/server/wording";
import { ENTRIES_KEY, entryKey } from "../config/keys";
import { showKey, type KeyPath } from "../config/tree";
import type { Install } from "../install";
import type { HookCheck, InstallCheck } from "./check";

const isUnder = (keys: KeyPath, parent: string[]) => parent.every((key, index) => keys[index] === key);

function unsetReferences({ config, host, paths }: Install, matters: (keys: KeyPath) => boolean): Problem[] {
  return config.references
    .filter(({ name, path }) => !config.host.env[name] && matters(path))
    .map(({ name, path: keys }) => ({
      code: "unset-reference",
      severity: "warning",
      summary: `${code(`\${${name}}`)} is not set here`,
      message: `${showKey(keys)} refers to ${code(name)}, which is not set in this shell or in a \`.env\` file. Unless the gateway's service sets it, the text ${code(`\${${name}}`)} is used as it stands. Set it in ${showPath(host, paths.dotenvFile)}, or write \`$$\` for \`$\` if you mean that text.`,
      place: config.placeOf(keys),
    }));
}

export const checkEntryReferences: HookCheck = ({ folder }, install) =>
  unsetReferences(install, (keys) => isUnder(keys, entryKey(folder.key)));

export const checkOtherReferences: InstallCheck = ({ install }) =>
  unsetReferences(
    install,
    (keys) => (isUnder(keys, ["hooks", "internal"]) && !isUnder(keys, ENTRIES_KEY)) || isUnder(keys, ["env"]),
  );
