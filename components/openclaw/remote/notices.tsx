import { CloudOff, KeyRound, Unplug } from "lucide-react";
import type { NoticesProps } from "@/components/programs/program-ui";
import { Banner } from "@/components/ui/banner";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";
import { Text } from "@/components/ui/text";

const TITLES = {
  down: "The gateway cannot be reached",
  refused: "The gateway refused the connection",
  none: "The gateway is not being asked",
};

export function Notices({ status: { connection }, isOutage }: NoticesProps) {
  if (isOutage || !("reason" in connection)) return null;
  const { state, reason, awaitsApproval } = connection;
  return (
    <Banner
      tone="warning"
      icon={awaitsApproval ? KeyRound : Unplug}
      title={awaitsApproval ? "This device needs approval" : TITLES[state]}
      action={
        !awaitsApproval && (
          <Link href="/settings#remote-gateways" className="link shrink-0">
            Remote gateways
          </Link>
        )
      }
    >
      <Text>{reason}</Text>
    </Banner>
  );
}

export function NoHooks() {
  return (
    <EmptyState icon={CloudOff} title="No hooks are known">
      Only those that a remote gateway lists can be shown. Its timeline and changes are kept either way.
    </EmptyState>
  );
}
