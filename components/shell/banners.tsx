import { DatabaseZap, FileX, Lock, Unplug } from "lucide-react";
import { useReport, useStatus } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { OUTAGES } from "@/components/api/transport";
import { useProgram } from "@/components/programs/program-ui";
import { Banner } from "@/components/ui/banner";
import { Path, Text } from "@/components/ui/text";
import type { HookReport } from "@/lib/hook";

export function Banners() {
  const status = useStatus();
  const { data: report, error } = useReport();
  const { Notices } = useProgram();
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
        {status && <Notices status={status} isOutage={outage !== null} />}
        {status?.troubles.map(({ title, message }) => (
          <Banner key={title} tone="warning" icon={DatabaseZap} title={title}>
            <Text>{message}</Text>
          </Banner>
        ))}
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
