"use client";

import type { ReactNode } from "react";
import { useStatus } from "@/components/api/client";
import { Panel } from "@/components/ui/panel";
import { HistoryPanel } from "@/components/history/history-panel";
import { NotificationSetting } from "@/components/runs/notification-setting";
import { TelemetryPanel } from "@/components/telemetry/telemetry-panel";
import { Loading } from "@/components/ui/states";
import { PrivacyPanel } from "./privacy-panel";
import { RecorderPanel } from "./recorder-panel";

/** `children` are the program's own panels. */
export function SettingsView({ children }: { children?: ReactNode }) {
  const status = useStatus();
  return (
    <>
      <div>
        <h1 className="text-xl font-bold tracking-tight">Settings</h1>
        <p className="text-muted">What is recorded, for how long, and whether it leaves this machine.</p>
      </div>
      <div className="max-w-4xl space-y-3">
        {!status ? (
          <Loading what="the recorder" className="card" />
        ) : status.recorder ? (
          <>
            <RecorderPanel recorder={status.recorder} />
            <PrivacyPanel recorder={status.recorder} />
          </>
        ) : (
          <Panel title="Recorder">
            <p className="text-muted">
              Its state is unknown until the config can be read. Fix the config first.
            </p>
          </Panel>
        )}
        {children}
        <HistoryPanel />
        <TelemetryPanel />
        <Panel title="Notifications">
          <NotificationSetting />
        </Panel>
      </div>
    </>
  );
}
