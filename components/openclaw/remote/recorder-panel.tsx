"use client";

import { useStatus } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { Panel } from "@/components/ui/panel";
import { Text } from "@/components/ui/text";

export function RemoteRecorderPanel() {
  const recorder = useStatus()?.recorder;
  const { privacy } = useProgram().recorder;
  return (
    <Panel title="Recorder">
      <p>
        <Text>{recorder?.reason ?? "Its state is unknown until the gateway is connected."}</Text>
      </p>
      {recorder && recorder.state !== "absent" && (
        <p className="text-muted">
          {privacy.label}: {recorder.recordText ? "on" : "off"}. The recorder is set up on the gateway’s
          machine, and what it records is copied to this one.
        </p>
      )}
    </Panel>
  );
}
