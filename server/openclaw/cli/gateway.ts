import type { ChannelRow, Fact, GatewayOverview } from "@/lib/gateway";
import { MARKS, printProblems } from "@/server/cli/format";
import type { CommonOptions } from "@/server/cli/options";
import { plain, print, printJson } from "@/server/cli/terminal";
import { shortPath, type Host } from "@/server/host";
import { clockTime } from "@/server/wording";
import { gatewayAddress } from "../address";
import { withGateway } from "../gateway/ask";
import { offlineView } from "../gateway/offline";
import type { Rpc } from "../gateway/rpc";
import type { GatewayView } from "../gateway/types";
import { listChannels } from "../overview/channels";
import { readHealth } from "../overview/health";
import { readOverview } from "../overview/overview";
import { survey } from "../survey";
import { lookAt } from "./look";
import { setUp } from "./setup";

const OFFLINE = offlineView({ state: "none", reason: "Only files were read." });

export async function showGateway(options: CommonOptions): Promise<void> {
  const setup = await setUp(options);
  const { install } = (await lookAt({ ...setup, offline: true }, undefined)).survey;
  const address = gatewayAddress(install.config);

  async function read(view: GatewayView, answering: Rpc | null) {
    const judged = survey(install, view);
    const rpc = setup.sample?.rpc() ?? (judged.heardGateway ? answering : null);
    const sources = { survey: judged, view, rpc, url: address.url, mask: install.mask };
    const [overview, health, channels] = await Promise.all([
      readOverview(sources),
      readHealth(sources),
      listChannels(sources),
    ]);
    return { connection: view.connection, ...overview, health, channels };
  }
  const agents = install.roster.agents.map(({ id }) => id);
  const report = await (setup.offline ? read(OFFLINE, null) : withGateway(address, agents, read));

  if (options.json) {
    printJson(report);
    return;
  }
  if ("reason" in report.connection) print(`${plain(report.connection.reason)}\n`);
  printProblems(install.host, report.problems);
  for (const { label, value, tone, note } of factsOf(
    install.host,
    report,
    report.health,
    report.channels.rows,
  ))
    print(plain(`${label.padEnd(19)} ${tone ? `${MARKS[tone]} ` : ""}${value}${note ? ` · ${note}` : ""}`));
}

function factsOf(host: Host, overview: GatewayOverview, health: Fact, channels: ChannelRow[]): Fact[] {
  const { release, startedAt, config, access, agents, sessionRules, paths } = overview;
  return [
    health,
    release,
    { label: "Process started", value: startedAt ? clockTime(startedAt) : "Unknown" },
    { ...config, label: "Saved config", value: config.label },
    ...config.blockers.map(({ name, reason }) => ({
      label: "Blocks reloads",
      value: name,
      note: reason ?? "",
    })),
    ...access,
    ...agents.rows.map(({ id, toolProfile, hooksLoad }) => ({
      label: "Agent",
      value: id,
      note: `Tool profile ${toolProfile ?? "unknown"}. Its workspace's hooks ${hooksLoad ? "load" : "do not load"}`,
    })),
    ...channels.map(({ label, account, tone, state, error }) => ({
      label: "Channel",
      tone,
      value: `${label}${account ? ` (${account})` : ""}: ${state}`,
      note: error ?? "",
    })),
    ...(sessionRules ? [sessionRules.dmScope] : []),
    ...(sessionRules?.resets ?? []).map(({ event, cases, note }) => ({
      label: event,
      value: cases.join(". ") || "Never fires",
      note,
    })),
    ...paths.map(({ label, path, why }) => ({ label, value: shortPath(host, path), note: why })),
  ];
}
