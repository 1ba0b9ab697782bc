import clsx from "clsx";
import { FlaskConical } from "lucide-react";
import { Banner } from "@/components/ui/banner";
import { Text } from "@/components/ui/text";
import type { Status } from "@/lib/status";

interface DemoBannerProps {
  demo: NonNullable<Status["demo"]>;
  /** How to name a real install. */
  choose: string;
}

export function DemoBanner({ demo: { asked, sought, lookedIn }, choose }: DemoBannerProps) {
  return (
    <Banner tone="expected" icon={FlaskConical} title="Demo: these hooks and events are sample data">
      {!asked && (
        <Text>{`No ${sought.join(" or ")} install was found in ${lookedIn.map((path) => `\`${path}\``).join(", ")}. `}</Text>
      )}
      <span className={clsx("text-muted", asked && "max-sm:hidden")}>
        <Text>{`For a real install, ${asked ? "leave out `--demo`; to choose one, " : ""}${choose}.`}</Text>
      </span>
    </Banner>
  );
}
