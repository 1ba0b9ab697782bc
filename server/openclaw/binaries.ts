import { accessSync, constants, existsSync } from "node:fs";
import path from "node:path";
import type { Host } from "@/server/host";

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** OpenClaw joins the name to each PATH entry even if it has slashes, so `which` would answer differently. */
export function findBinary({ env, cwd }: Host, name: string): string | undefined {
  const endings =
    process.platform === "win32" ? ["", ...(env.PATHEXT ?? ".EXE;.CMD;.BAT;.COM").split(";")] : [""];
  return (env.PATH ?? "")
    .split(path.delimiter)
    .filter(Boolean)
    .flatMap((dir) => endings.map((ending) => path.join(path.resolve(cwd, dir), name + ending)))
    .find((file) => existsSync(file) && isExecutable(file));
}
