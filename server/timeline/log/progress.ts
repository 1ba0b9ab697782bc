import type { LogImport } from "@/lib/timeline";
import { FAR_BEHIND_BYTES } from "./backlog";
import type { Log } from "./batch";

/** How far this process has come with each log that it found itself far behind in. */
export class Progress {
  private readonly imports = new Map<string, LogImport>();

  note({ path }: Log, bytesLeft: number): void {
    const bytes = Math.max(bytesLeft, this.imports.get(path)?.bytes ?? 0);
    if (bytesLeft === 0 || bytes < FAR_BEHIND_BYTES) this.imports.delete(path);
    else this.imports.set(path, { path, bytes, bytesRead: bytes - bytesLeft });
  }

  list(): LogImport[] {
    return [...this.imports.values()];
  }
}
