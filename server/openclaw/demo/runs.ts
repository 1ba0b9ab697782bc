import path from "node:path";
import { pathToFileURL } from "node:url";
import type { HeldHandler, RecordedRun } from "@/recorder/openclaw/format";
import type { Cue } from "./scenes";

type Ending = Omit<RecordedRun, "hook" | "startMs"> & { durationMs: number };

const USUAL_MS: Record<string, number> = {
  "archive-chat": 64,
  "boot-md": 5200,
  "bootstrap-extra-files": 9,
  "command-logger": 2.1,
  "recall-notes": 1700,
  "session-memory": 28,
  "spot-language": 0.4,
};

/** Spreads the numbers 1, 2, 3… evenly over 0 to 1, the same way every time. */
const scatter = (number: number) => (number * 0.618_033_988_75) % 1;

/** What an example handler would have done. `count` is how often it has run before. */
export function sampleRun({ hook, manifestFile = "" }: HeldHandler, cue: Cue, count: number): Ending {
  const usual = USUAL_MS[hook ?? ""] ?? 1;
  const durationMs = Math.round(usual * (0.6 + scatter((count + usual) ** 2) ** 3 * 1.3) * 100) / 100;
  const ok = { outcome: "ok", durationMs } as const;
  const { workspaceDir, agentId } = cue.context;
  const adds = (file: string) => ({
    ...ok,
    files: { added: [path.join(workspaceDir as string, file)], removed: [], malformed: [] },
  });

  switch (hook) {
    case "archive-chat": {
      if (scatter(count) < 0.6) return { ...ok, messages: ["Archived. 보관했습니다. 已归档。"] };
      const error = "The archive answered 503 Service Unavailable";
      const handler = pathToFileURL(path.join(path.dirname(manifestFile), "handler.ts")).href;
      const stack = `Error: ${error}\n    at archive (${handler}?t=1768381200000:8:27)\n    at process.processTicksAndRejections (node:internal/process/task_queues:105:5)`;
      return { outcome: "error", durationMs, error, stack };
    }
    case "bootstrap-extra-files":
      return agentId === "main" ? adds("packages/api/AGENTS.md") : ok;
    case "recall-notes":
      return adds("MEMORY.md");
    case "reset-greeting":
      return { ...ok, messages: ["A fresh start. 새로 시작합니다. 重新开始。"] };
    case "compaction-notifier":
      return {
        ...ok,
        messages: [cue.event.endsWith("before") ? "Compacting context…" : "Context compacted."],
      };
    default:
      return ok;
  }
}
