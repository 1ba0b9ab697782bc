"use client";

import { useQuery } from "@tanstack/react-query";
import { Info, Puzzle, SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useTRPC } from "@/components/api/client";
import { FilterButtons } from "@/components/ui/filter-buttons";
import { ListSelect } from "@/components/ui/list-select";
import { ProblemList } from "@/components/problems/problem-list";
import { RecorderNotice } from "@/components/recorder/recorder-notice";
import { Banner } from "@/components/ui/banner";
import { Button } from "@/components/ui/button";
import { SearchField } from "@/components/ui/search-field";
import { EmptyState, Pending } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import {
  hookCount,
  needsAttention,
  PLUGIN_FILTERS,
  PLUGIN_ORIGINS,
  searchPlugins,
  type PluginRow,
  type PluginsReport,
} from "@/lib/plugins";
import { count } from "@/lib/text";
import { PluginItem } from "./plugin-item";
import { pluginsParams } from "./search-params";

const GROUPS = ["Needs attention", "With hooks", "No hooks found"];

const groupOf = (plugin: PluginRow) => GROUPS[needsAttention(plugin) ? 0 : hookCount(plugin) > 0 ? 1 : 2];

function summaryOf(plugins: PluginRow[]): string {
  const on = plugins.filter((plugin) => plugin.on);
  const hooks = on.reduce((sum, plugin) => sum + hookCount(plugin), 0);
  // None may only mean that none is known.
  const withHooks = hooks > 0 ? `, with ${count(hooks, "hook")}` : "";
  const troubled = plugins.filter(needsAttention).length;
  const attention = troubled > 0 ? ` ${troubled} ${troubled === 1 ? "needs" : "need"} attention.` : "";
  return `${count(plugins.length, "plugin")}: ${on.length} on${withHooks}.${attention}`;
}

export function PluginsView() {
  const { data: report, error, refetch } = useQuery(useTRPC().plugins.report.queryOptions());
  return (
    <>
      <div>
        <h1 className="page-title">Plugins</h1>
        {report && report.plugins.length > 0 && <p className="text-muted">{summaryOf(report.plugins)}</p>}
      </div>
      <RecorderNotice adds="With it, this page lists the typed hooks that the gateway really holds, with their priority." />
      {report ? (
        <PluginBrowser report={report} />
      ) : (
        <Pending what="the plugins" error={error} retry={refetch} className="card" />
      )}
    </>
  );
}

function PluginBrowser({ report: { plugins, problems, unknown } }: { report: PluginsReport }) {
  const [{ q, filter, origin }, setParams] = useQueryStates(pluginsParams);
  const found = searchPlugins(plugins, q).filter((plugin) => origin === null || plugin.origin === origin);
  const shown = found.filter(PLUGIN_FILTERS[filter].admits);
  const origins = Object.entries(PLUGIN_ORIGINS).filter(
    ([id]) => id === origin || plugins.some((plugin) => plugin.origin === id),
  );
  const outside = <ProblemList label="Problems outside these plugins" problems={problems} />;

  const caveats = unknown.length > 0 && (
    <Banner tone="off" icon={Info} title="This list may be incomplete">
      <Text>{unknown.join(" ")}</Text>
    </Banner>
  );

  if (plugins.length === 0) {
    return (
      <>
        {caveats}
        {outside}
        <EmptyState icon={Puzzle} title="No plugins were found">
          <Text>
            {"Install one with `openclaw plugins install`, and it will appear here with its hooks."}
          </Text>
        </EmptyState>
      </>
    );
  }
  return (
    <>
      {caveats}
      <div className="flex flex-wrap gap-2">
        <SearchField
          label="Filter by plugin, hook or event"
          value={q}
          onChange={(q) => void setParams({ q })}
          className="w-full sm:w-72"
        />
        <FilterButtons
          filters={PLUGIN_FILTERS}
          value={filter}
          countOf={(id) => found.filter(PLUGIN_FILTERS[id].admits).length}
          onChange={(filter) => void setParams({ filter })}
        />
        {origins.length > 0 && (
          <ListSelect label="Origin" value={origin} onChange={(origin) => void setParams({ origin })}>
            <option value="">Any origin</option>
            {origins.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </ListSelect>
        )}
      </div>
      {outside}
      {shown.length === 0 ? (
        <EmptyState
          icon={SearchX}
          title="No plugin matches"
          action={<Button onClick={() => void setParams(null)}>Show all plugins</Button>}
        >
          Search looks at names, descriptions, hooks and their events.
        </EmptyState>
      ) : (
        GROUPS.map((title) => (
          <Group key={title} title={title} plugins={shown.filter((plugin) => groupOf(plugin) === title)} />
        ))
      )}
    </>
  );
}

function Group({ title, plugins }: { title: string; plugins: PluginRow[] }) {
  if (plugins.length === 0) return null;
  return (
    <section aria-label={title} className="space-y-2">
      <h2 className="font-semibold">
        {title} <span className="text-xs font-normal text-muted tabular-nums">{plugins.length}</span>
      </h2>
      <div className="card divide-y">
        {plugins.map((plugin) => (
          <PluginItem key={plugin.id} plugin={plugin} />
        ))}
      </div>
    </section>
  );
}
