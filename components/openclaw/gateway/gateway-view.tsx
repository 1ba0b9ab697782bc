"use client";

import { useQuery } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { use } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { ProblemList } from "@/components/problems/problem-list";
import { ProgramControlContext } from "@/components/programs/control";
import { Button } from "@/components/ui/button";
import { Pending } from "@/components/ui/states";
import { isRestarting, type GatewayOverview } from "@/lib/gateway";
import { LogPanel } from "./log-panel";
import { OutsideLink } from "./parts";
import { RestartProgress } from "./restart-progress";
import { Resets, Sessions } from "./sessions";
import { ConfigBlock, Summary } from "./summary";
import { Agents, Channels, Paths } from "./surroundings";

export function GatewayView() {
  const { gateway } = useTRPC();
  const { data, error, refetch } = useQuery(gateway.overview.queryOptions());
  const progress = useQuery(gateway.restartState.queryOptions()).data?.progress;
  const control = use(ProgramControlContext);
  const readOnly = useStatus()?.readOnly;

  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <h1 className="mr-auto page-title">Gateway</h1>
        {data?.controlUi && <OutsideLink href={`${data.controlUi}/chat`}>Chat in Control UI</OutsideLink>}
        {control ? (
          <Button
            disabled={Boolean(readOnly) || control.isBusy || isRestarting(progress)}
            title={readOnly ?? undefined}
            onClick={() => control.perform({ gateway: "restart" })}
          >
            <RotateCw size={14} />
            Restart…
          </Button>
        ) : (
          <p className="text-muted">Read-only: it is restarted on its own machine.</p>
        )}
      </div>
      {progress && <RestartProgress key={progress.askedAt} progress={progress} />}
      {data ? (
        <Panels overview={data} />
      ) : (
        <Pending what="the gateway's state" error={error} retry={refetch} className="card" />
      )}
    </div>
  );
}

function Panels({ overview }: { overview: GatewayOverview }) {
  return (
    <>
      <ProblemList label="Problems" problems={overview.problems} />
      <ConfigBlock config={overview.config} />
      <Summary overview={overview} />
      <div className="grid gap-4 lg:grid-cols-2">
        <Agents agents={overview.agents} />
        <Channels controlUi={overview.controlUi} />
        <Sessions />
        <Resets rules={overview.sessionRules} />
      </div>
      <LogPanel />
      <Paths paths={overview.paths} />
    </>
  );
}
