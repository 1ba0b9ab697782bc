"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Lock, SearchX } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useReport, useTRPC } from "@/components/api/client";
import { CopyButton } from "@/components/authoring/copy-button";
import { DeleteButton } from "@/components/authoring/delete-button";
import { EventChips, HookEmoji, VerdictLabel } from "@/components/hooks/hook-parts";
import { ReportFallback } from "@/components/hooks/report-fallback";
import { detailParams, listUrl } from "@/components/hooks/search-params";
import { ProblemList } from "@/components/problems/problem-list";
import { useHasUnsaved } from "@/components/review/unsaved-guard";
import { ChangeNote } from "@/components/switch/change-note";
import { HookSwitch } from "@/components/switch/hook-switch";
import { useHookSwitch } from "@/components/switch/use-hook-switch";
import { buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Hook } from "@/lib/hook";
import { HookTabs } from "./hook-tabs";
import { LadderPanel } from "./ladder-panel";
import { PlaceLink } from "./place-link";

export function HookView({ id }: { id: string }) {
  const [{ agent }] = useQueryStates(detailParams);
  const report = useReport(agent ?? undefined);
  const hook = useKeptWhileUnsaved(report.data?.hooks.find((hook) => hook.id === id));
  const allHooks = listUrl("/hooks", { agent });

  return (
    <>
      <nav aria-label="Breadcrumb" className="-mb-1 text-xs text-muted">
        <Link href={allHooks} className="link">
          Hooks
        </Link>{" "}
        / {hook?.name ?? id}
      </nav>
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

/** A hook can drop out of the report while its HOOK.md is rewritten, and must not take a draft with it. */
function useKeptWhileUnsaved(hook: Hook | undefined): Hook | undefined {
  const [last, setLast] = useState(hook);
  if (hook && hook !== last) setLast(hook);
  return useHasUnsaved() ? last : hook;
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
        <CopyButton hook={hook} agent={agent} compact />
        <DeleteButton hook={hook} agent={agent} />
        <HookSwitch control={control} />
      </div>
      {hook.description && (
        <p className="mt-3 text-muted">
          <Text>{hook.description}</Text>
        </p>
      )}
      {hook.locked && (
        <p className="mt-2 flex gap-1.5 text-xs text-muted">
          <Lock size={12} className="mt-0.5" />
          <span>
            <Text>{hook.locked}</Text>
          </span>
        </p>
      )}
      <ChangeNote control={control} className="mt-3 rounded-lg border bg-card px-3 py-1.5" />
    </div>
  );
}
