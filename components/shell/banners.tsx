import { FileX, FlaskConical, Lock, Unplug } from "lucide-react";
import { useReport, useStatus } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { OUTAGES } from "@/components/api/transport";
import { Banner } from "@/components/ui/banner";
import { Path, Text } from "@/components/ui/text";
import type { HookReport } from "@/lib/hook";
import type { Connection, Status } from "@/lib/status";

export function Banners() {
  const status = useStatus();
  const { data: report, error } = useReport();
  const stream = useStream();
  const outage = stream === "live" || stream === "connecting" ? null : OUTAGES[stream];

  return (
    <>
      {/* These say that the page is out of date, so they stay in sight however far it is scrolled. */}
      <div className="sticky top-0 z-20 -my-2 space-y-2 bg-page py-2 empty:hidden">
        {outage && (
          <Banner tone="bad" icon={Unplug} title={outage.title}>
            <Text>{outage.remedy}</Text> This page shows what it last knew, and will catch up by itself.
          </Banner>
        )}
        {report && error?.data && !outage && (
          <Banner tone="bad" icon={FileX} title="The hooks could not be read again">
            <Text>{error.message}</Text> This is the last good view.
          </Banner>
        )}
        {report && <ConfigBanner report={report} />}
      </div>
      <div className="space-y-2 empty:hidden">
        {status?.demo && <DemoBanner demo={status.demo} />}
        {status && !status.demo && !outage && <GatewayBanner connection={status.connection} />}
        {status?.readOnly && (
          <Banner tone="off" icon={Lock} title="Read-only">
            <Text>{status.readOnly}</Text>
          </Banner>
        )}
      </div>
    </>
  );
}

function ConfigBanner({ report: { configError, hooks } }: { report: HookReport }) {
  if (!configError) return null;
  return (
    <Banner tone="bad" icon={FileX} title="The config cannot be used">
      {configError.place && <Path {...configError.place} />}
      <p>
        <Text>{configError.message}</Text>
      </p>
      {hooks.length > 0 && <p className="text-muted">Until it is fixed, this is the last good view.</p>}
    </Banner>
  );
}

function DemoBanner({ demo }: { demo: NonNullable<Status["demo"]> }) {
  return (
    <Banner tone="expected" icon={FlaskConical} title="Demo: these hooks and events are sample data">
      {!demo.asked && (
        <Text>{`No OpenClaw install was found in ${demo.lookedIn.map((path) => `\`${path}\``).join(", ")}. `}</Text>
      )}
      <span className="text-muted">
        <Text>
          {`For a real install, ${demo.asked ? "leave out `--demo`; to choose one, " : ""}set \`OPENCLAW_STATE_DIR\` or \`OPENCLAW_CONFIG_PATH\`, or pass \`--profile NAME\`.`}
        </Text>
      </span>
    </Banner>
  );
}

const GATEWAY_TITLES = {
  down: "The gateway is down",
  refused: "The gateway refused the connection",
  none: "No gateway is being watched",
};

function GatewayBanner({ connection }: { connection: Connection }) {
  if (!("reason" in connection)) return null;
  const tried = connection.state !== "none";
  return (
    <Banner tone={tried ? "warning" : "off"} icon={Unplug} title={GATEWAY_TITLES[connection.state]}>
      <Text>{connection.reason}</Text>{" "}
      <span className="text-muted">Verdicts are predictions from files{tried && " until it is back"}.</span>
    </Banner>
  );
}
