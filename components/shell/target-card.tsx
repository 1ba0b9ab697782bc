import { useStatus } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { Text } from "@/components/ui/text";
import { Dot } from "@/components/ui/tone";
import type { Tone } from "@/lib/hook";
import type { Connection } from "@/lib/status";

const STATES: Record<Connection["state"], { label: string; tone: Tone }> = {
  connected: { label: "Connected", tone: "good" },
  connecting: { label: "Connecting…", tone: "off" },
  down: { label: "Gateway down", tone: "warning" },
  refused: { label: "Gateway refused", tone: "bad" },
  none: { label: "No gateway", tone: "off" },
};

export function TargetCard() {
  const status = useStatus();
  const stream = useStream();
  if (!status) return null;

  // With the console's own server gone, its last word on the gateway is no longer known to be true.
  const connection = stream === "live" || stream === "connecting" ? status.connection : null;
  const { label, tone } = connection
    ? STATES[connection.state]
    : { label: "State unknown", tone: "off" as const };

  return (
    <div className="min-w-0 max-md:text-right md:rounded-lg md:border md:bg-card md:px-2.5 md:py-2">
      <p className="font-semibold">{status.label}</p>
      <div role="status" className="text-xs text-muted md:mt-0.5">
        <p className="flex items-center gap-1.5 max-md:justify-end">
          <Dot tone={tone} />
          {label}
          {connection?.state === "connected" && connection.version && ` · ${connection.version}`}
        </p>
        {connection && "reason" in connection && (
          <p className="mt-1 line-clamp-4 max-md:hidden">
            <Text>{connection.reason}</Text>
          </p>
        )}
      </div>
    </div>
  );
}
