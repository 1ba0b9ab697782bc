import { hookUrl } from "@/components/hooks/search-params";
import type { Entry } from "@/components/palette/entries";
import type { Hook, HookReport } from "@/lib/hook";

export function paletteEntries(report: HookReport | undefined): Entry[] {
  const otherAgents = report?.agents.filter(({ id }) => id !== report.agent) ?? [];
  return [
    { group: "Pages", label: "Hook packs", keywords: "install npm", action: { href: "/packs" } },
    {
      group: "Actions",
      label: "Settings for all hooks",
      keywords: "master switch extra folders extraDirs",
      action: { list: { settings: true } },
    },
    ...otherAgents.map(({ id }) => ({
      group: "Actions",
      label: `Show the hooks of agent ${id}`,
      action: { list: { agent: id } },
    })),
  ];
}

/** What the bundled hooks' own forms hold. */
const FORM_WORDS = new Map([
  ["bootstrap-extra-files", "patterns paths globs context budget"],
  ["session-memory", "memory files messages model llmSlug"],
  ["boot-md", "BOOT.md"],
  ["command-logger", "commands.log"],
]);

export function paletteTabs({ id, name }: Hook, agent: string | undefined): Entry[] {
  const settings = `options .env environment variables ${FORM_WORDS.get(name) ?? ""}`;
  const tabs = [
    { tab: "settings", label: "Settings", keywords: settings },
    { tab: "handler", label: "Handler", keywords: undefined },
    { tab: "runs", label: "Runs", keywords: "latency" },
  ] as const;
  return tabs.map(({ tab, label, keywords }) => ({
    group: "Tabs",
    label: `${name} › ${label}`,
    keywords,
    action: { href: hookUrl(id, { agent, tab }) },
  }));
}
