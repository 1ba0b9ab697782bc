import type { Problem } from "@/lib/problem";
import type { CommonOptions } from "@/server/cli/options";
import { plain, printJson } from "@/server/cli/terminal";
import { Failure } from "@/server/errors";
import { stat } from "@/server/files";
import { gatewayAddress } from "../address";
import { recallAnalyses } from "../analyses";
import { ConfigError } from "../config/error";
import { askGateway } from "../gateway/ask";
import type { GatewayView } from "../gateway/types";
import { profileOf } from "../host";
import { fillIn, readInstall, readOutline, type Outline } from "../install";
import { climb } from "../ladder/climb";
import { inferHeld, vanishedHooks } from "../ladder/held";
import type { Evidence } from "../ladder/rung";
import { isInstalled, notInstalled } from "../locate";
import { spoolFile } from "../recorder/places";
import { versionOf } from "../releases/rules";
import { chooseAgent, survey, type Survey, type SurveyedHook } from "../survey";
import { setUp, type Setup } from "./setup";

export interface Look {
  survey: Survey;
  /** Null with `--offline`. */
  gateway: GatewayView | null;
  evidence: Evidence;
}

interface Approach {
  outline: Outline;
  gateway: Look["gateway"];
}

/** The config and, unless offline, what the gateway says. No hook's folder is read yet. */
export async function approach(
  { host, dataDir, offline, cache }: Setup,
  agent: string | undefined,
): Promise<Approach> {
  const outline = readOutline(host);
  if (!isInstalled(outline.paths)) {
    // A profile that is not there is a typing mistake, which must not pass a check or make a new install.
    if (profileOf(host)) throw new Failure("not-found", notInstalled(host, outline.paths));
    console.error(
      plain(`${notInstalled(host, outline.paths)} Point at one with --profile or OPENCLAW_STATE_DIR.`),
    );
  }
  const store = cache && recallAnalyses(outline, dataDir);
  if (store && cache === "keep") process.once("exit", () => store());

  const asked = chooseAgent(outline, agent) ?? outline.roster.agents[0];
  const gateway = offline || !asked ? null : await askGateway(gatewayAddress(outline.config), asked.id);
  if (gateway?.connection.state === "refused")
    console.error(plain(`${gateway.connection.reason} Going by files alone.`));
  return { outline, gateway };
}

/** One look at the files and, unless offline, at the gateway. */
export async function lookAt(setup: Setup, agent: string | undefined): Promise<Look> {
  return lookCloser(setup, await approach(setup, agent), agent);
}

export async function lookCloser(
  { host, sample }: Setup,
  { outline, gateway }: Approach,
  agent: string | undefined,
): Promise<Look> {
  let install = await fillIn(outline);
  const running = gateway && versionOf(gateway.connection);
  if (running && !install.release.version && survey(install, gateway, agent).heardGateway)
    install = await readInstall({ ...host, runningVersion: () => running });

  const result = survey(install, gateway, agent);
  const heard = result.heardGateway ? gateway : null;
  const held = heard && inferHeld(result, heard);
  return {
    survey: result,
    gateway,
    evidence: {
      gateway: heard,
      held,
      recorder: heard?.recorder ?? sample?.state() ?? null,
      history: null,
      lastRuns: null,
      awaitingGateway: false,
    },
  };
}

interface ReportLook extends Look {
  /** The hook with the problems that the console shows: of its files, of the gateway and of its runs. */
  judged: (hook: SurveyedHook) => SurveyedHook;
  /** Those of no one hook. */
  problems: Problem[];
}

export async function lookAtRuns(setup: Setup, agent: string | undefined): Promise<ReportLook> {
  const look = await lookAt(setup, agent);
  const { install, problems } = look.survey;
  // Without a recorder there is too little to learn for every report to pay for the database.
  const hasSpool = stat(spoolFile(install.paths));
  const past = hasSpool && (await (await import("./past-runs")).readPastRuns(setup, install));
  const evidence = { ...look.evidence, ...past };
  // The ladder finds more problems only in what the gateway, the recorder or the history says.
  const isWitnessed = evidence.gateway ?? evidence.recorder ?? evidence.history;
  return {
    ...look,
    evidence,
    judged: (hook) => (isWitnessed ? { ...hook, problems: climb(hook, install, evidence).problems } : hook),
    problems: [...problems, ...vanishedHooks(look.survey, evidence)],
  };
}

/** For reports, whose JSON keeps its shape even when the config cannot be read. Null after such a failure. */
export async function lookForReport(options: CommonOptions): Promise<ReportLook | null> {
  try {
    return await lookAtRuns(await setUp(options), options.agent);
  } catch (error) {
    if (!(error instanceof ConfigError) || !options.json) throw error;
    console.error(plain(error.message));
    printJson({ ok: false, hooks: [], problems: [error.problem] });
    process.exitCode = 1;
    return null;
  }
}
