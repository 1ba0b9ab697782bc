"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Lock, SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useReport, useTRPC } from "@/components/api/client";
import { CopyButton } from "@/components/authoring/copy-button";
import { DeleteButton } from "@/components/authoring/delete-button";
import { EventChips, HookEmoji, VerdictLabel } from "@/components/hooks/hook-parts";
import { ReportFallback } from "@/components/hooks/report-fallback";
import { detailParams, listUrl } from "@/components/hooks/search-params";
import { ProblemList } from "@/components/problems/problem-list";
import { ChangeNote } from "@/components/switch/change-note";
import { HookSwitch } from "@/components/switch/hook-switch";
import { useHookSwitch } from "@/components/switch/use-hook-switch";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Hook } from "@/lib/hook";
import { HookTabs } from "./hook-tabs";
import { LadderPanel } from "./ladder-panel";
import { PlaceLink } from "./place-link";
import { useShownHook } from "./use-shown-hook";

export function HookView({ id }: { id: string }) {
  const [{ agent }] = useQueryStates(detailParams);
  const report = useReport(agent ?? undefined);
  const hook = useShownHook(id, report.data?.hooks);
  const allHooks = listUrl("/hooks", { agent });

  return (
    <>
      <Breadcrumb href={allHooks}>{hook?.name ?? id}</Breadcrumb>
      {hook ? (
        <HookDetail key={id} hook={hook} agent={agent ?? undefined} />
      ) : report.data ? (
        <EmptyState
          icon={SearchX}
          heading="h1"
          title={`No hook is named “${id}”`}
          action={
            <Link href={allHooks} className={buttonClass()}>
              See all hooks
            </Link>
          }
        >
          It may have been renamed or removed, or it may be in another agent’s workspace.
        </EmptyState>
      ) : (
        <ReportFallback query={report} />
      )}
    </>
  );
}

interface HookProps {
  hook: Hook;
  agent: string | undefined;
}

function HookDetail({ hook, agent }: HookProps) {
  const files = useQuery(
    useTRPC().hooks.files.queryOptions({ id: hook.id, agent }, { placeholderData: keepPreviousData }),
  );
  const [{ tab }, setParams] = useQueryStates(detailParams);
  // The editor needs the width, and lists the problems of its draft itself.
  const isEditing = tab === "edit";
  return (
    <>
      <HookHeader hook={hook} agent={agent} />
      <ProblemList
        label="Problems"
        problems={isEditing ? [] : hook.problems}
        renderPlace={(place) => <PlaceLink place={place} files={files.data} />}
        currentTab={tab}
        openTab={(to) => void setParams({ file: null, line: null, variable: null, ...to })}
      />
      <div
        className={clsx(
          "grid grid-cols-1 items-start gap-4",
          !isEditing && "lg:grid-cols-[minmax(0,1fr)_20rem]",
        )}
      >
        <HookTabs hook={hook} agent={agent} files={files} />
        {!isEditing && <LadderPanel hook={hook} files={files.data} className="lg:sticky lg:top-5" />}
      </div>
    </>
  );
}

function HookHeader({ hook, agent }: HookProps) {
  const control = useHookSwitch(hook, agent);
  return (
    <div>
      <div className="flex items-center gap-3">
        <HookEmoji emoji={hook.emoji} />
        <div className="min-w-0 flex-1">
          <h1 className="text-xl font-bold tracking-tight">{hook.name}</h1>
          <div className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="flex lg:hidden">
              <VerdictLabel verdict={hook.verdict} />
            </span>
            <span className="text-muted">{hook.source}</span>
            <EventChips events={hook.events} />
          </div>
        </div>
        <CopyButton hook={hook} agent={agent} />
        <DeleteButton hook={hook} agent={agent} />
        <HookSwitch control={control} />
      </div>
      <div className="mt-2 flex flex-wrap items-start justify-between gap-x-4 gap-y-1">
        <p className="min-w-0 text-muted">
          <Text>{hook.description}</Text>
        </p>
        <ChangeNote control={control} />
      </div>
      {hook.locked && (
        <p className="mt-2 flex gap-1.5 text-xs text-muted">
          <Lock size={12} className="mt-0.5" />
          <span>
            <Text>{hook.locked}</Text>
          </span>
        </p>
      )}
    </div>
  );
}
