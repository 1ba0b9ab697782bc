import { ChangeDesk } from "@/server/changes/desk";
import { ChangeHistory } from "@/server/changes/history";
import { claudeCodePlanner } from "./intents/planner";
import { targetId } from "./locate";
import type { ClaudeHost } from "./model";

export function openDesk(host: ClaudeHost, dataDir: string): ChangeDesk {
  const history = new ChangeHistory(dataDir, targetId(host));
  return new ChangeDesk(history, claudeCodePlanner(host, dataDir, history));
}
