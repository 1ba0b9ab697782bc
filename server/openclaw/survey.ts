import path from "node:path";
import { worstFirst, type Problem } from "@/lib/problem";
import { Failure } from "@/server/errors";
import { realPath } from "@/server/files";
import { hashOf } from "@/server/hash";
import { once } from "@/server/memo";
import { atOneMoment } from "@/server/moment";
import { didYouMean } from "@/server/wording";
import { normalizeAgentId, type Agent } from "./agents";
import { assess, type Facts, type Standing } from "./assess";
import { hookProblems, installProblems } from "./checks";
import type { Scope } from "./discovery/discover";
import { lacksOnlyHandler, type HookFolder } from "./discovery/folder";
import { knownOnlyToGateway } from "./discovery/from-gateway";
import { inListOrder, winnersByName } from "./discovery/precedence";
import type { GatewayHookList, GatewayView } from "./gateway/types";
import type { Install } from "./install";

export interface SurveyedHook extends Facts {
  id: string;
  /** With secrets masked. */
  description: string;
  /** In OpenClaw's own list for this agent. */
  listed: boolean;
  /** While it stays as it is, the gateway rejects every reload that touches hooks or plugins. */
  blocksReload: boolean;
  problems: Problem[];
}

/** Every hook of an install, judged, from one agent's point of view. */
export interface Survey {
  install: Install;
  agent: Agent | null;
  workspace: string;
  /** The listed ones first, in OpenClaw's order. Other agents' hooks are here too. */
  hooks: SurveyedHook[];
  /** The hooks that the gateway finds, in the order in which it loads them. */
  gatewayHooks: SurveyedHook[];
  problems: Problem[];
  /** False if no gateway answered, or the one that did serves another install. */
  heardGateway: boolean;
}

export function chooseAgent(
  { roster }: Pick<Install, "roster">,
  requested: string | undefined,
): Agent | null {
  if (requested === undefined) return roster.listedByDefault;
  const agent = requested.trim() && roster.agents.find(({ id }) => id === normalizeAgentId(requested));
  if (agent) return agent;
  const known = roster.agents.map(({ id }) => id).join(", ");
  throw new Failure("not-found", `There is no agent \`${requested}\`. The config has: ${known}.`);
}

export const managedDirOf = ({ paths }: Install) => path.join(paths.configDir, "hooks");

const real = (file: string) => realPath(file) ?? file;

function servesInstall(list: GatewayHookList, { paths }: Install): boolean {
  return real(path.dirname(list.managedHooksDir)) === real(paths.configDir);
}

/** The id of a folder whose name another holds. */
export function unlistedId({ name, root, dir }: Pick<HookFolder, "name" | "root" | "dir">): string {
  return `${name}@${hashOf(`${root.source}${dir}`, 6)}`;
}

function idsOf(listed: HookFolder[], all: HookFolder[]): Map<HookFolder, string> {
  const taken = new Set(listed.map(({ name }) => name));
  const ids = new Map(listed.map((folder) => [folder, folder.name]));
  for (const folder of all.filter((it) => !ids.has(it))) {
    ids.set(folder, taken.has(folder.name) ? unlistedId(folder) : folder.name);
    taken.add(folder.name);
  }
  return ids;
}

/** Puts a hook's problems into words when they are first asked for, which a plan does for few hooks. */
export function lazySurvey(install: Install, gateway: GatewayView | null, requestedAgent?: string): Survey {
  return atOneMoment(() => judge(install, gateway, requestedAgent));
}

/** All of it as the files are now. */
export function survey(install: Install, gateway: GatewayView | null, requestedAgent?: string): Survey {
  return atOneMoment(() => {
    const judged = judge(install, gateway, requestedAgent);
    // Asking for them is what settles them.
    judged.hooks.forEach(({ problems }) => problems);
    return judged;
  });
}

function judge(install: Install, gateway: GatewayView | null, requestedAgent: string | undefined): Survey {
  const { discovery } = install;
  const agent = chooseAgent(install, requestedAgent);
  const scope = (agent && discovery.agents.get(agent.id)) ?? discovery.gateway;
  const scopes = [...new Set([scope, discovery.gateway, ...discovery.agents.values()])];

  const answers = [...(gateway?.hookLists.values() ?? [])];
  const lists = answers.filter((list) => servesInstall(list, install));
  // A gateway that lists no hooks is known by its config file.
  const itsConfig = answers.length === 0 ? gateway?.configFile : undefined;
  const isOurs =
    lists.length > 0 || (itsConfig !== undefined && real(itsConfig) === real(install.config.file));
  const heard = isOurs ? gateway : null;
  const gatewayHooks = lists.flatMap((list) => list.hooks);
  const byFile = new Map(gatewayHooks.map((hook) => [hook.filePath, hook]));
  const onDisk = scopes.flatMap(({ folders }) => folders);
  const adopted = lists[0] ? knownOnlyToGateway(lists[0], onDisk, gateway?.configApplied !== false) : [];

  const candidates = ({ folders }: Scope) => [...adopted, ...folders].filter(({ skip }) => !skip);
  const listed = inListOrder(candidates(scope));
  const loadable = new Set(candidates(discovery.gateway));
  const winners = winnersByName([...loadable]);
  const reloadWinners = winnersByName(
    [...adopted, ...discovery.gateway.folders].filter((it) => !it.skip || lacksOnlyHandler(it)),
  );
  const losers = [...loadable].filter((folder) => winners.get(folder.name) !== folder);

  function standingOf(folder: HookFolder): Standing {
    const winner = winners.get(folder.name);
    if (folder.skip) return { is: "skipped" };
    if (winner === folder) return { is: "found", hides: losers.filter(({ name }) => name === folder.name) };
    if (winner && loadable.has(folder)) return { is: "shadowed", by: winner };
    const [owner = "main"] = [...discovery.agents].find(([, { folders }]) => folders.includes(folder)) ?? [];
    return { is: "elsewhere", agent: owner };
  }

  const hooks = new Map<HookFolder, SurveyedHook>();
  const isListed = new Set(listed);
  for (const [folder, id] of idsOf(listed, [...new Set([...adopted, ...onDisk])])) {
    const facts = assess(folder, standingOf(folder), install, heard, byFile.get(folder.manifestFile));
    const blocksReload =
      facts.breaksReload &&
      facts.on &&
      facts.requirements.eligible &&
      reloadWinners.get(folder.name) === folder;
    const problems = once(() =>
      worstFirst(hookProblems({ ...facts, blocksReload, address: { id, agent: requestedAgent } }, install)),
    );
    hooks.set(folder, {
      id,
      description: install.mask(folder.manifest.description),
      listed: isListed.has(folder),
      blocksReload,
      get problems() {
        return problems();
      },
      ...facts,
    });
  }

  const all = [...hooks.values()];
  const itsPlace = answers[0]?.managedHooksDir ?? itsConfig;
  const stranger = heard || !itsPlace ? undefined : path.dirname(itsPlace);
  return {
    install,
    agent,
    workspace: scope.workspace,
    hooks: all,
    gatewayHooks: [...winners.values()].flatMap((folder) => hooks.get(folder) ?? []),
    problems: worstFirst(
      installProblems({ install, hooks: all, workspace: scope.workspace, gateway: heard, stranger }),
    ),
    heardGateway: heard !== null,
  };
}

/** By id, name or key, as OpenClaw's own commands take either of the last two. */
export function findHook({ hooks }: Survey, wanted: string): SurveyedHook {
  const byKey = hooks.filter(({ listed, folder }) => listed && folder.key === wanted);
  const found = hooks.find(({ id }) => id === wanted) ?? (byKey.length === 1 ? byKey[0] : undefined);
  if (found) return found;
  const hint =
    byKey.length > 1
      ? ` It is the key of ${byKey.map(({ id }) => id).join(" and ")}; name one.`
      : didYouMean(
          wanted,
          hooks.map(({ id }) => id),
        );
  throw new Failure("not-found", `There is no hook named \`${wanted}\`.${hint}`);
}
