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

interface SettingsProps {
  /** In place of the usual panels, where the recorder cannot be set up from here. */
  recorder?: ReactNode;
  /** The program's own panels. */
  children?: ReactNode;
}

export function SettingsView({ recorder, children }: SettingsProps) {
  return (
    <>
      <div>
        <h1 className="page-title">Settings</h1>
        <p className="text-muted">What is recorded, for how long, and whether it leaves this machine.</p>
      </div>
      <div className="max-w-4xl space-y-3">
        {recorder ?? <RecorderPanels />}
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

function RecorderPanels() {
  const status = useStatus();
  return !status ? (
    <Loading what="the recorder" className="card" />
  ) : status.recorder ? (
    <>
      <RecorderPanel recorder={status.recorder} />
      <PrivacyPanel recorder={status.recorder} />
    </>
  ) : (
    <Panel title="Recorder">
      <p className="text-muted">Its state is unknown until the config can be read. Fix the config first.</p>
    </Panel>
  );
}
