import path from "node:path";
import type { Redact } from "@/server/changes/diff";
import { redact } from "@/server/changes/redact";
import type { Install } from "../install";

export function formatOf(file: string): "dotenv" | "text" | "json5" {
  return path.basename(file) === ".env" ? "dotenv" : /\.(md|[cm]?[jt]s)$/.test(file) ? "text" : "json5";
}

/** Hides what is secret on either side of a change. */
export function redactorFor(before: Install, after: Install): Redact {
  return (file, text, wanted) => {
    const [mount = []] = after.config.mounts.get(file) ?? before.config.mounts.get(file) ?? [];
    return redact(text, {
      format: formatOf(file),
      mount: mount.map(String),
      mask: (it) => after.mask(before.mask(it)),
      wanted,
    });
  };
}
