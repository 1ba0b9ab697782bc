import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Lock, SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ComponentType } from "react";
import { useReport, useTRPC } from "@/components/api/client";
import { ActionText, HookIcon, Triggers, VerdictLabel } from "@/components/hooks/hook-parts";
import { ReportFallback } from "@/components/hooks/report-fallback";
import { detailParams, listUrl } from "@/components/hooks/search-params";
import { ProblemList } from "@/components/problems/problem-list";
import { useProgram } from "@/components/programs/program-ui";
import { ChangeNote } from "@/components/switch/change-note";
import { HookSwitch } from "@/components/switch/hook-switch";
import { useHookSwitch } from "@/components/switch/use-hook-switch";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { DeleteButton } from "./delete-button";
import { HookTabs, type HookProps, type HookTab } from "./hook-tabs";
import { LadderPanel } from "./ladder-panel";
import { PlaceLink } from "./place-link";
import { useShownHook } from "./use-shown-hook";

/** What a program puts on a hook's page. */
export interface HookPageParts {
  /** The first is the default. */
  tabs: [HookTab, ...HookTab[]];
  /** Buttons before Delete. */
  Actions?: ComponentType<HookProps>;
}

export function HookView({ id, parts }: { id: string; parts: HookPageParts }) {
  const { missing } = useProgram().list;
  const [{ agent }] = useQueryStates(detailParams);
  const report = useReport(agent ?? undefined);
  const hook = useShownHook(id, report.data?.hooks);
  const allHooks = listUrl("/hooks", { agent });

  return (
    <>
      <Breadcrumb href={allHooks}>{hook?.name ?? id}</Breadcrumb>
      {hook ? (
        <HookDetail key={id} {...parts} hook={hook} agent={agent ?? undefined} />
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
          {missing}
        </EmptyState>
      ) : (
        <ReportFallback query={report} />
      )}
    </>
  );
}

function HookDetail({ hook, agent, tabs, Actions }: HookProps & HookPageParts) {
  const files = useQuery(
    useTRPC().hooks.files.queryOptions({ id: hook.id, agent }, { placeholderData: keepPreviousData }),
  );
  const [{ tab }, setParams] = useQueryStates(detailParams);
  const open = tabs.find(({ id }) => id === tab) ?? tabs[0];
  return (
    <>
      <HookHeader hook={hook} agent={agent} Actions={Actions} hasLadder={!open.isWide} />
      <div
        className={clsx(
          "grid grid-cols-1 items-start gap-4",
          !open.isWide && "lg:grid-cols-[minmax(0,1fr)_20rem]",
        )}
      >
        <HookTabs tabs={tabs} open={open.id} hook={hook} agent={agent} files={files}>
          <ProblemList
            label="Problems"
            problems={open.listsProblems ? [] : hook.problems}
            renderPlace={(place) => <PlaceLink place={place} files={files.data} />}
            currentTab={open.id}
            openTab={(to) => void setParams({ file: null, line: null, variable: null, ...to })}
          />
        </HookTabs>
        {!open.isWide && <LadderPanel hook={hook} files={files.data} className="lg:sticky lg:top-5" />}
      </div>
    </>
  );
}

interface HookHeaderProps extends HookProps, Pick<HookPageParts, "Actions"> {
  /** The ladder gives the verdict, where there is room for it beside the tab. */
  hasLadder: boolean;
}

function HookHeader({ hook, agent, Actions, hasLadder }: HookHeaderProps) {
  const control = useHookSwitch(hook, agent);
  return (
    <div>
      <div className="flex items-center gap-3">
        <HookIcon hook={hook} />
        <div className="min-w-0 flex-1">
          <h1 className="page-title">{hook.name}</h1>
          <div className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className={clsx("flex", hasLadder && "lg:hidden")}>
              <VerdictLabel verdict={hook.verdict} />
            </span>
            <span className="text-muted">{hook.source}</span>
            <Triggers hook={hook} />
          </div>
        </div>
        {Actions && <Actions hook={hook} agent={agent} />}
        <DeleteButton hook={hook} agent={agent} />
        <HookSwitch control={control} />
      </div>
      <div className="mt-2 flex flex-wrap items-start justify-between gap-x-4 gap-y-1">
        <p className="min-w-0 text-muted">
          <Text>{hook.description}</Text>
        </p>
        <ChangeNote control={control} />
      </div>
      {hook.action && (
        <p className="mt-2 rounded-lg bg-inset px-3 py-1.5">
          <ActionText action={hook.action} className="line-clamp-4 whitespace-pre-wrap" />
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
    </div>
  );
}
