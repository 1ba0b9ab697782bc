import path from "node:path";
import type { SkillSource } from "@/lib/skills";
import { isInside, realPath } from "@/server/files";
import { setting, userHome } from "@/server/host";
import { normalizeAgentId, type Agent } from "../agents";
import { openClawHome, resolvePath } from "../host";
import type { Install } from "../install";
import { catalogOf } from "../plugins/catalog";
import type { SkillSettings } from "./config";

export interface SkillRoot {
  dir: string;
  source: SkillSource;
  pluginId?: string;
  /** It is part of OpenClaw's own package. */
  shipped?: boolean;
}

function pluginRoots(install: Install, agent: Agent): SkillRoot[] {
  const { plugins: seenByAgent } = install.discovery.agents.get(agent.id) ?? install.discovery.gateway;
  const plugins = [
    ...seenByAgent.filter(({ origin }) => origin === "workspace"),
    ...catalogOf(install).filter(({ origin }) => origin !== "workspace"),
  ];
  return plugins.flatMap(({ id, dir, origin, active, skillPaths }) =>
    [...new Set(active ? skillPaths.map((given) => path.resolve(dir, given)) : [])]
      .filter((root) => isInside(realPath(dir) ?? dir, realPath(root) ?? path.sep))
      .map((root) => ({ dir: root, source: "plugin" as const, pluginId: id, shipped: origin === "bundled" })),
  );
}

function bundledRoots({ config: { host, settings }, release, roster }: Install, agent: Agent): SkillRoot[] {
  const given = setting(host, "OPENCLAW_BUNDLED_SKILLS_DIR");
  const dir = given
    ? path.resolve(host.cwd, given)
    : release.packageDir && path.join(release.packageDir, "skills");
  if (!dir) return [];
  const system = settings.agents?.defaults?.systemAgent?.agentId;
  const custodian = system ? normalizeAgentId(system) : roster.listedByDefault?.id;
  const library = { dir: path.join(dir, "..", "custodian-skills"), source: "custodian" } as const;
  return [...(agent.id === custodian ? [library] : []), { dir, source: "bundled" } as const].map((root) => ({
    ...root,
    shipped: true,
  }));
}

/** The folders that OpenClaw reads an agent's skills from, highest precedence first. */
export function skillRoots(install: Install, agent: Agent, settings: SkillSettings): SkillRoot[] {
  const { config, paths } = install;
  const { host } = config;
  const hasUsualState =
    !setting(host, "OPENCLAW_STATE_DIR") || paths.stateDir === path.join(openClawHome(host), ".openclaw");
  const agentDir = settings.agentDir
    ? resolvePath(host, settings.agentDir)
    : path.join(paths.stateDir, "agents", agent.id, "agent");
  const personal = { dir: path.join(userHome(host), ".agents", "skills"), source: "personal" } as const;
  return [
    { dir: path.join(agent.workspace, "skills"), source: "workspace" },
    { dir: path.join(agent.workspace, ".agents", "skills"), source: "project" },
    ...(hasUsualState ? [personal] : []),
    { dir: path.join(paths.configDir, "skills"), source: "managed" },
    { dir: path.join(agentDir, "workshop-skills"), source: "workshop" },
    ...bundledRoots(install, agent),
    ...pluginRoots(install, agent),
    ...settings.extraDirs
      .toReversed()
      .map((dir) => ({ dir: resolvePath(host, dir), source: "extra" as const })),
  ];
}
