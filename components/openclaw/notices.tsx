import { RotateCw, Unplug } from "lucide-react";
import { use } from "react";
import { ProgramControlContext } from "@/components/programs/control";
import type { NoticesProps } from "@/components/programs/program-ui";
import { DemoBanner } from "@/components/shell/demo-banner";
import { Banner } from "@/components/ui/banner";
import { Text } from "@/components/ui/text";
import type { Connection } from "@/lib/status";

const CHOOSE = "set `OPENCLAW_STATE_DIR` or `OPENCLAW_CONFIG_PATH`, or pass `--profile NAME`";

export function Notices({ status: { demo, connection }, isOutage }: NoticesProps) {
  if (demo) return <DemoBanner demo={demo} choose={CHOOSE} />;
  return !isOutage && <GatewayBanner connection={connection} />;
}

const GATEWAY_TITLES = {
  down: "The gateway is down",
  refused: "The gateway refused the connection",
  none: "No gateway is being watched",
};

function GatewayBanner({ connection }: { connection: Connection }) {
  const control = use(ProgramControlContext);
  if (!("reason" in connection)) return null;
  if (control?.isAway) {
    return (
      <Banner tone="expected" icon={RotateCw} title="The gateway is restarting">
        <span className="text-muted">Verdicts are predictions from files until it is back.</span>
      </Banner>
    );
  }
  if (connection.cause === "protocol") {
    return (
      <Banner tone="warning" icon={Unplug} title="The gateway speaks another protocol">
        <Text>{connection.reason}</Text>{" "}
        <span className="text-muted">
          Files and logs are still read, and verdicts are predictions from them.
        </span>
      </Banner>
    );
  }
  const tried = connection.state !== "none";
  return (
    <Banner tone={tried ? "warning" : "off"} icon={Unplug} title={GATEWAY_TITLES[connection.state]}>
      <Text>{connection.reason}</Text>{" "}
      <span className="text-muted">Verdicts are predictions from files{tried && " until it is back"}.</span>
    </Banner>
  );
}
