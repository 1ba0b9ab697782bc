"use client";

import clsx from "clsx";
import { FolderOpen, SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useMemo, useRef, useState } from "react";
import { useReport } from "@/components/api/client";
import { ProblemList } from "@/components/problems/problem-list";
import { useProgram } from "@/components/programs/program-ui";
import { NotificationOffer } from "@/components/runs/notification-setting";
import { Button } from "@/components/ui/button";
import { FilterButtons } from "@/components/ui/filter-buttons";
import { SearchField } from "@/components/ui/search-field";
import { EmptyState } from "@/components/ui/states";
import { isFailing } from "@/lib/failing";
import type { HookReport } from "@/lib/hook";
import {
  HOOK_FILTERS,
  installFaults,
  keepPlaces,
  narrowHooks,
  searchHooks,
  summarizeHooks,
} from "@/lib/hook-list";
import { LadderLegend } from "./ladder-bar";
import { ListActions } from "./list-actions";
import { ReportFallback } from "./report-fallback";
import { listParams } from "./search-params";
import { SelectableCard } from "./selectable-card";
import { SelectionBar } from "./selection-bar";
import { useGrowingList } from "./use-growing-list";
import { useSelection } from "./use-selection";

const HEADER_ROW = "flex flex-wrap items-center justify-between gap-x-6 gap-y-2";

export function HooksView() {
  const [{ agent }] = useQueryStates(listParams);
  const { Panel } = useProgram().list;
  const query = useReport(agent ?? undefined);
  const report = query.data;
  const anyHooks = Boolean(report?.hooks.length);

  return (
    <>
      <div className="space-y-2">
        <div className={HEADER_ROW}>
          <h1 className="page-title">Hooks</h1>
          <ListActions anyHooks={anyHooks} />
        </div>
        {report && anyHooks && (
          <div className={HEADER_ROW}>
            <p className="text-muted">{summarizeHooks(report)}</p>
            <LadderLegend />
          </div>
        )}
      </div>
      {Panel && <Panel />}
      {report ? <HookBrowser report={report} /> : <ReportFallback query={query} />}
    </>
  );
}

function HookBrowser({ report }: { report: HookReport }) {
  const [{ agent, q, filter, event, source }, setParams] = useQueryStates(listParams);
  const { Filters, Empty, searchLabel, searchHint } = useProgram().list;
  const found = useMemo(
    () => searchHooks(narrowHooks(report.hooks, { event, source }), q),
    [report.hooks, q, event, source],
  );

  // A switch changes a hook's rank and filter. After a click, cards keep their places until the view changes.
  const view = JSON.stringify([report.agent, q, filter, event, source]);
  const [pinned, setPinned] = useState({ view, ids: [] as string[] });
  if (pinned.view !== view) setPinned({ view, ids: [] });
  const shown = keepPlaces(pinned.ids, found.filter(HOOK_FILTERS[filter].admits), report.hooks);
  const selection = useSelection(report.hooks, shown);
  const { drawn, endRef, drawAll } = useGrowingList(shown, view, report.hooks.length);
  const grid = useRef<HTMLDivElement>(null);

  /** The button goes, and the keyboard would carry on from below the whole list. */
  function showRest() {
    grid.current?.lastElementChild?.querySelector("a")?.focus({ preventScroll: true });
    drawAll();
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchField
          label={searchLabel}
          value={q}
          onChange={(q) => void setParams({ q })}
          className="w-full sm:w-72"
        />
        <FilterButtons
          filters={HOOK_FILTERS}
          value={filter}
          countOf={(id) =>
            found.filter(HOOK_FILTERS[id].admits).length + (id === "attention" ? installFaults(report) : 0)
          }
          onChange={(filter) => void setParams({ filter })}
        />
        {report.hooks.some(isFailing) && <NotificationOffer />}
        <Filters report={report} />
      </div>
      {selection && <SelectionBar selection={selection} agent={agent ?? undefined} />}
      <ProblemList label="Problems outside these hooks" problems={report.problems} />
      {report.hooks.length === 0 ? (
        report.configError ? (
          <EmptyState icon={FolderOpen} title="No hooks to show yet">
            Fix the config, and they will appear here.
          </EmptyState>
        ) : (
          <Empty />
        )
      ) : shown.length === 0 ? (
        <EmptyState
          icon={SearchX}
          title={filter === "attention" && !q ? "No hook needs attention" : "No hook matches"}
          action={
            <Button onClick={() => void setParams({ q: null, filter: null, event: null, source: null })}>
              Show all hooks
            </Button>
          }
        >
          {searchHint}
        </EmptyState>
      ) : (
        <div
          ref={grid}
          onClickCapture={() => setPinned({ view, ids: shown.map((hook) => hook.id) })}
          className={clsx(
            "grid grid-cols-[repeat(auto-fill,minmax(min(20rem,100%),1fr))] gap-3",
            selection && "select-none [&_:is(a,button,input)]:scroll-mb-32",
          )}
        >
          {drawn.map((hook) => (
            <SelectableCard
              key={hook.id}
              hook={hook}
              agent={agent ?? undefined}
              selected={selection?.selected.has(hook.id) ?? false}
              toggle={hook.locked === null ? selection?.toggle : undefined}
            />
          ))}
        </div>
      )}
      {drawn.length < shown.length && (
        // Were the scroll position anchored here, the end would stay in sight and draw the whole list.
        <p ref={endRef} className="py-2 text-center text-muted [overflow-anchor:none]">
          {drawn.length} of {shown.length} hooks.{" "}
          <button type="button" onClick={showRest} className="link">
            Show the rest
          </button>
        </p>
      )}
    </>
  );
}
