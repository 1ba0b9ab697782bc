import { use } from "react";
import { useStatus } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { ProgramControlContext } from "@/components/programs/control";
import { useProgram, type ProgramUi } from "@/components/programs/program-ui";
import { Dot } from "@/components/ui/tone";
import { TargetSwitcher } from "./target-switcher";

type State = ReturnType<ProgramUi["describeState"]>;

const UNKNOWN: State = { label: "State unknown", tone: "off" };
const RESTARTING: State = { label: "Restarting…", tone: "off" };

export function TargetCard() {
  const status = useStatus();
  const stream = useStream();
  const { describeState } = useProgram();
  const control = use(ProgramControlContext);
  if (!status) return null;

  const state = control?.isAway ? RESTARTING : describeState(status);
  // With the console's own server gone, its last word on the program is no longer known to be true.
  const { label, tone } = stream === "live" || stream === "connecting" ? state : UNKNOWN;

  return (
    <div className="relative min-w-0 rounded-lg max-md:text-right md:border md:bg-card md:px-2.5 md:py-2 md:hover:border-edge/60">
      <TargetSwitcher status={status} />
      <div role="status" className="text-xs text-muted md:mt-0.5">
        <p className="flex items-center gap-1.5 max-md:justify-end">
          <Dot tone={tone} />
          {label}
        </p>
      </div>
    </div>
  );
}
