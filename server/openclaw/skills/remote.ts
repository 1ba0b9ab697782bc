import type { Mask } from "@/server/mask";
import type { Rpc } from "../gateway/rpc";
import type { Skills } from "./shelf";
import { askSkills, problemsFirst, skillOf } from "./status";

/** The skills of a gateway whose files cannot be read, as on another machine. */
export function remoteSkills(gateway: { rpc(): Rpc | null; mask: Mask }): Skills {
  return {
    async report(agent) {
      const rpc = gateway.rpc();
      const answer = rpc && (await askSkills(rpc, agent));
      const { skills = [], agentId = agent } = answer?.ok ? answer.value : {};
      return {
        agent: agentId ?? null,
        agents: [],
        basis: answer?.ok
          ? "Verdicts are the running gateway's. Its files cannot be read, so shadowed skills and the hooks in skills are unknown."
          : `${gateway.mask(answer?.reason ?? "The gateway is not connected.")} Its skills are unknown.`,
        skills: problemsFirst(skills.map((status) => skillOf(status, gateway.mask))),
        problems: [],
        roots: [],
      };
    },
    detail: () => Promise.resolve({ document: null, settings: null }),
  };
}
