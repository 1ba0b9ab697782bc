import * as z from "zod";
import type { Fact, GatewayOverview } from "@/lib/gateway";
import { worstFirst } from "@/lib/problem";
import { rulesOf } from "../releases/rules";
import { describeAccess } from "./access";
import { listAgents } from "./agents";
import { logFilesIn } from "./log";
import { describePaths } from "./paths";
import { describeSessionRules } from "./resets";
import { readSettings, type ShownSettings } from "./settings";
import type { Sources } from "./sources";
import { configStanding } from "./standing";

/** The install's problems that are the gateway's own. A refused reload has its place under the saved config. */
const OWN_PROBLEMS = ["other-gateway", "legacy-state-folder"];

const greeting = z.object({ server: z.object({ version: z.string() }) });

function releaseFact(running: string | null, installed: string | null): Fact {
  const version = running ?? installed;
  if (!version) return { label: "Release", value: "Unknown", tone: "off" };
  const { release } = rulesOf(version);
  const warnings = [
    release !== version && `Untested, so it is judged as ${release}.`,
    installed && installed !== version && `${installed} is installed, and takes a new process.`,
  ].filter(Boolean);
  if (warnings.length > 0)
    return { label: "Release", value: version, tone: "warning", note: warnings.join(" ") };
  return { label: "Release", value: version, note: running ? undefined : "As installed" };
}

/** Built from the origin alone, since the rest of a gateway's URL may hold a secret. */
function controlUiOf({ url, view }: Sources, settings: ShownSettings | undefined): string | null {
  const { enabled, basePath = "" } = settings?.gateway?.controlUi ?? {};
  const origin = URL.parse(url ?? "")?.origin;
  if (!origin?.startsWith("ws") || enabled === false || view.connection.state !== "connected") return null;
  return [origin.replace(/^ws/, "http"), ...basePath.split("/").filter(Boolean)].join("/");
}

export async function readOverview(sources: Sources): Promise<GatewayOverview> {
  const { survey, view, rpc } = sources;
  const install = survey?.install;
  const saved = await readSettings(sources);
  const settings = saved?.config;
  const running = greeting.safeParse(rpc?.hello).data?.server.version ?? null;
  const installed = install?.release.version ?? null;
  const rules = rulesOf(running ?? installed);
  const access = settings && describeAccess(settings.gateway ?? {}, install?.config);
  const remotePaths = saved?.path
    ? [{ label: "Config", path: saved.path, why: "As the gateway reports it" }]
    : [];

  return {
    problems: worstFirst([
      ...(access?.problems ?? []),
      ...(survey?.problems.filter(({ code }) => OWN_PROBLEMS.includes(code)) ?? []),
    ]),
    release: releaseFact(running, installed),
    startedAt: (rpc && (view.processStart ?? view.recorder?.processStartedAt)) ?? null,
    hooksLoadedAt: (rpc && (view.lastLoad ?? view.recorder?.load)?.time) ?? null,
    access: access?.facts ?? [],
    config: configStanding(sources, settings),
    paths: install ? describePaths(install, logFilesIn(sources).at(-1)) : remotePaths,
    agents: await listAgents(sources, settings),
    sessionRules: settings ? describeSessionRules(settings.session ?? {}, rules) : null,
    controlUi: rpc && controlUiOf(sources, settings),
  };
}
