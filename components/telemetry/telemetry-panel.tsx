import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { Facts, Panel } from "@/components/ui/panel";
import { Pending } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import type { Tone } from "@/lib/hook";
import type { TelemetryStatus } from "@/lib/telemetry";
import { count } from "@/lib/text";

const REFRESH_MS = 3000;
const HOW_TO =
  "To send each event to your own tracing system, start Hookscope with `OTEL_EXPORTER_OTLP_ENDPOINT` set.";

const STATES: Record<TelemetryStatus["state"], { tone: Tone; label: string }> = {
  off: { tone: "off", label: "Not exported" },
  invalid: { tone: "bad", label: "Cannot be exported" },
  checking: { tone: "expected", label: "Trying the receiver" },
  working: { tone: "good", label: "Exporting" },
  failing: { tone: "warning", label: "Not arriving" },
};

function explanation({ state, reason }: TelemetryStatus): string {
  if (state === "off" || state === "invalid") return reason ?? HOW_TO;
  return reason
    ? `${reason} Events wait in the history, and are sent when it answers.`
    : "Each event of every open target is sent as a trace, with what the history holds of it.";
}

export function TelemetryPanel() {
  const query = useQuery(
    useTRPC().telemetry.queryOptions(undefined, {
      refetchInterval: ({ state }) => state.data !== undefined && "queued" in state.data && REFRESH_MS,
    }),
  );
  const status = query.data;

  return (
    <Panel title="Traces">
      {status ? (
        <>
          <div role="status">
            <p className="flex items-center gap-1.5 font-medium">
              <ToneIcon tone={STATES[status.state].tone} />
              {STATES[status.state].label}
            </p>
            <p className="text-muted">
              <Text>{explanation(status)}</Text>
            </p>
          </div>
          {"queued" in status && (
            <Facts
              facts={{
                Receiver: <span className="font-mono break-all">{status.shown}</span>,
                Protocol: <span className="font-mono">{status.protocol}</span>,
                Sent: `${count(status.sent, "event")} since the console started`,
                Waiting: count(status.queued, "event"),
                Refused: status.refused > 0 && `${count(status.refused, "event")}, as too big or malformed`,
              }}
            />
          )}
        </>
      ) : (
        <Pending what="the export's state" error={query.error} retry={query.refetch} />
      )}
    </Panel>
  );
}
