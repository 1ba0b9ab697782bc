"use client";

import type { HookProps } from "@/components/hook-detail/hook-tabs";
import { HookView, type HookPageParts } from "@/components/hook-detail/hook-view";
import { RunsTab } from "@/components/runs/runs-tab";
import { Facts, Panel } from "@/components/ui/panel";
import { Path } from "@/components/ui/text";

function About({ hook }: HookProps) {
  return (
    <Panel title="On another machine">
      <Facts facts={{ Source: hook.source, Place: <Path file={hook.dir} /> }} />
      <p className="text-muted">
        A gateway does not give its hooks’ files. So this hook’s HOOK.md, handler and settings are not shown,
        it cannot be edited or test-run, and faults in its code are unknown until the gateway loads it. For
        those, run Hookscope on the gateway’s machine.
      </p>
    </Panel>
  );
}

const PARTS: HookPageParts = {
  tabs: [
    { id: "document", label: "About", View: About },
    { id: "runs", label: "Runs", View: RunsTab },
  ],
};

export function RemoteHookPage({ id }: { id: string }) {
  return <HookView id={id} parts={PARTS} />;
}
