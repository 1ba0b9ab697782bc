import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { readJson, readText, realPath } from "@/server/files";
import { setting, type Host } from "@/server/host";
import { findBinary } from "./binaries";
import { resolvePath } from "./host";

/** The installed OpenClaw package, as far as it could be found. */
export interface Release {
  version: string | null;
  packageDir: string | null;
  bundledHooksDir: string | null;
}

const openClawPackage = z.object({ name: z.literal("openclaw"), version: z.string() });

function candidateDirs(host: Host): string[] {
  const given = setting(host, "HOOKSCOPE_OPENCLAW");
  if (given) return [resolvePath(host, given)];

  const command = findBinary(host, "openclaw");
  if (!command) return [];
  const binDir = path.dirname(command);
  const real = realPath(command) ?? command;
  // pnpm and OpenClaw's installer put a shell script on PATH, which names the entry file.
  const named = /"([^"\n]*[\\/]openclaw)[\\/](?:openclaw\.mjs|dist[\\/]\w+\.m?js)"/.exec(
    readText(real, 16_384) ?? "",
  );
  return [
    path.dirname(real),
    path.join(binDir, "node_modules", "openclaw"),
    ...(named?.[1] ? [named[1].replace("$basedir", () => binDir)] : []),
  ];
}

export function findRelease(host: Host): Release {
  const [found] = candidateDirs(host).flatMap((dir) => {
    const { data } = openClawPackage.safeParse(readJson(path.join(dir, "package.json")));
    return data ? [{ dir, version: data.version }] : [];
  });
  const given = setting(host, "OPENCLAW_BUNDLED_HOOKS_DIR");
  const node = findBinary(host, "node");
  const usual = [
    node && path.join(path.dirname(realPath(node) ?? node), "hooks", "bundled"),
    found && path.join(found.dir, "dist", "bundled"),
  ];
  return {
    version: found?.version ?? null,
    packageDir: found?.dir ?? null,
    bundledHooksDir: given
      ? path.resolve(host.cwd, given)
      : (usual.find((dir) => dir && existsSync(dir)) ?? null),
  };
}
