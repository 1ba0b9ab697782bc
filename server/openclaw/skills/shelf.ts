import type { SkillDetail, SkillReport } from "@/lib/skills";
import { Watcher, type WatchList } from "@/server/watcher";
import type { Rpc } from "../gateway/rpc";
import type { Survey } from "../survey";
import { readCatalog } from "./catalog";
import { skillDetail } from "./detail";
import { reportSkills } from "./report";
import { askSkills } from "./status";

/** A target's skills. */
export interface Skills {
  report(agent?: string): Promise<SkillReport>;
  detail(id: string, agent?: string): Promise<SkillDetail>;
}

interface Sources {
  survey: (agent?: string) => Survey;
  rpc: () => Rpc | null;
  onChange: () => void;
}

/** Reads and watches nothing until a page asks, so that hooks never wait for skills. */
export function openSkills({ survey, rpc, onChange }: Sources): Skills & { close(): void } {
  const watcher = new Watcher(onChange);
  const watched = new Map<string, WatchList>();
  let isClosed = false;

  async function look(requested?: string) {
    const { agent, install } = survey(requested);
    const gateway = rpc();
    const answer = gateway && (await askSkills(gateway, (agent ?? install.roster.agents[0])?.id));
    const now = survey(requested);
    return { answer, now, catalog: readCatalog(now.install, now.agent) };
  }

  return {
    async report(requested) {
      const { answer, now, catalog } = await look(requested);
      const { report, places } = reportSkills(now, catalog, answer);
      const lists = [...watched.set(catalog.agent.id, places).values()];
      const all = { dirs: lists.flatMap(({ dirs }) => dirs), files: lists.flatMap(({ files }) => files) };
      // A change may have come before a new watch did.
      if (!isClosed && watcher.follow(all)) onChange();
      return report;
    },
    async detail(id, requested) {
      const { answer, catalog } = await look(requested);
      return skillDetail(catalog, id, answer?.ok ? answer.value.skills : []);
    },
    close() {
      isClosed = true;
      watcher.close();
    },
  };
}
