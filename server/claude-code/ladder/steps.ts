import { SCOPE_FACTS } from "@/lib/claude-code/handlers";
import { outcomeWords } from "@/lib/claude-code/words";
import type { Basis, Step, StepId } from "@/lib/hook";
import type { Place } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import { capitalize } from "@/lib/text";
import { showPath } from "@/server/host";
import { clockTime, code } from "@/server/wording";
import type { Install } from "../model";
import type { SurveyedHook } from "../survey";

export type Rung = Omit<Step, "id">;

interface Climber extends SurveyedHook {
  install: Install;
  /** Null until its code of today has been seen to run. */
  runs: RecentRuns | null;
  history: RecentRuns | null;
}

const passed = (basis: Basis, evidence: string, place?: Place): Rung => ({
  state: "passed",
  basis,
  evidence,
  place,
});
const open = (evidence: string): Rung => ({ state: "open", basis: "unknown", evidence });

/** What each step says where no problem bears on it. */
export const STEPS: Record<StepId, (hook: Climber) => Rung> = {
  found({ entry: { file, line, parked }, install }) {
    const shown = showPath(install.host, file);
    return parked
      ? passed("observed", `Parked, from ${shown}`)
      : passed("observed", `In ${shown}`, { file, line });
  },

  requirements({ entry, code: { script }, install, runs }) {
    if (script)
      return passed("observed", `It calls ${showPath(install.host, script.path)}`, { file: script.path });
    if (entry.type === "http") return passed("predicted", "Its server must be up when the event comes");
    if (entry.type === "mcp_tool")
      return passed("predicted", "Its MCP server must be connected when the event comes");
    return passed(
      runs?.failingStreak === 0 ? "observed" : "predicted",
      `${code(entry.event)} runs ${code(entry.type)} hooks`,
    );
  },

  enabled({ entry: { parked, plugin } }) {
    const off = { state: "off", basis: "observed" } as const;
    if (parked) return { ...off, evidence: "Turned off, and kept in Hookscope's data" };
    if (!plugin) return passed("observed", "A hook that stands in its file is on");
    const place = plugin.switchedAt && { file: plugin.switchedAt.file, line: plugin.switchedAt.line };
    const evidence = `The plugin ${code(plugin.name)} is ${plugin.enabled ? "enabled" : "not enabled"}`;
    return plugin.enabled ? passed("observed", evidence, place) : { ...off, evidence, place };
  },

  selected({ install: { trusted }, runs }) {
    if (trusted === false && !runs)
      return {
        state: "warning",
        basis: "observed",
        evidence: "An interactive session waits until the folder is trusted",
      };
    return passed("observed", `No setting stops it${trusted ? ", and the folder is trusted" : ""}`);
  },

  loaded({ entry: { owner, scope }, runs }) {
    if (runs) return passed("observed", `A session ran it at ${clockTime(runs.last.time)}`);
    return passed(
      "predicted",
      owner ? SCOPE_FACTS[scope].reach : "Nothing in its files stops a session from loading it",
    );
  },

  fired({ entry: { traced }, runs, history }) {
    if (runs) {
      const { outcome, event, time } = runs.last;
      const verb = outcome === "blocked" ? capitalize(outcomeWords(event).blocked) : "Ran";
      return passed("observed", `${verb} on ${code(event)} at ${clockTime(time)}`);
    }
    if (history) return open("Not seen to run since its script changed");
    return open(traced ? "No run seen yet" : "No run seen yet. A silent success leaves no record");
  },
};
