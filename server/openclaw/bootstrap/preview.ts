import * as z from "zod";
import type { BootstrapPreview, PatternPreview } from "@/lib/bootstrap";
import { MASK } from "@/lib/settings";
import { Failure } from "@/server/errors";
import { code, codeList } from "@/server/wording";
import type { Agent } from "../agents";
import { substitute } from "../config/read";
import type { Install } from "../install";
import type { Survey } from "../survey";
import { agentSetting, limitOf, readSetup, type Setup } from "./agent-settings";
import { searchInWorker } from "./in-worker";
import { USER_FILE_LIMIT } from "./rules";

const RULES_SINCE = "2026.9";

export type Viewpoint = Pick<Survey, "install" | "agent">;

/** Where OpenClaw has no default agent, the first is shown. */
export function previewedAgent({ install, agent }: Viewpoint): Agent {
  const chosen = agent ?? install.roster.agents[0];
  if (!chosen) throw new Failure("not-found", "The config has no agent.");
  return chosen;
}

function caveatsFor(
  { config, release: { version } }: Install,
  agent: Agent,
  { starterFiles }: Setup,
): string[] {
  const injection = agentSetting(config.settings, agent, "contextInjection", z.string());
  return [
    starterFiles.length > 0 &&
      `At the agent's next turn OpenClaw writes ${codeList(starterFiles)} from its templates, which will take more of the budget than is shown.`,
    injection?.value === "never" &&
      `${injection.key} is \`never\`, so none of these files reaches the prompt.`,
    injection?.value === "continuation-skip" &&
      `${injection.key} is \`continuation-skip\`, so later turns of a session may go without these files.`,
    version !== null &&
      version.localeCompare(RULES_SINCE, "en", { numeric: true }) < 0 &&
      `This follows the rules of OpenClaw ${RULES_SINCE}. Release ${version} may load more names, and have other limits.`,
  ].filter((caveat) => caveat !== false);
}

/** A reason for matching nothing that lies in how the pattern is written. */
function remarkOnWriting(pattern: string, { config }: Install): string | undefined {
  if (pattern.includes(MASK)) return "Part of it is hidden as a secret, so its matches cannot be shown.";
  const unset = pattern
    .match(/(?<!\$)\$\{[A-Z_][A-Z\d_]*\}/g)
    ?.find((it) => substitute(it, config.host.env) === it);
  return (
    unset && `${code(unset)} is not set, so it stays as written. Set the variable, or write the path out.`
  );
}

/** What the patterns, as written in the config or the form, would put in the agent's prompt. */
export async function previewBootstrap(
  viewpoint: Viewpoint,
  written: string[],
  signal?: AbortSignal,
): Promise<BootstrapPreview> {
  const { install } = viewpoint;
  const { config, mask } = install;
  const agent = previewedAgent(viewpoint);
  const perFile = limitOf(config.settings, agent, "bootstrapMaxChars");
  const total = limitOf(config.settings, agent, "bootstrapTotalMaxChars");
  const setup = await readSetup(install, agent);
  const search = {
    workspace: agent.workspace,
    patterns: written.map((pattern) => substitute(pattern, config.host.env).trim()),
    limits: { perFile: perFile.characters, total: total.characters },
    isSettingUp: setup.isOpen,
  };
  const found = await searchInWorker(search, signal);

  const patterns = found.patterns.map(({ files, remark, ...counts }, index): PatternPreview => {
    const pattern = written[index] ?? "";
    const onWriting = counts.matches === 0 ? remarkOnWriting(pattern, install) : undefined;
    return {
      pattern,
      ...counts,
      files: files.map((it) => ({ ...it, file: mask(it.file) })),
      remark: onWriting ?? (remark && mask(remark)),
    };
  });
  return {
    ...found,
    patterns,
    limits: { perFile, userFile: Math.min(USER_FILE_LIMIT, perFile.characters), total },
    caveats: caveatsFor(install, agent, setup),
  };
}
