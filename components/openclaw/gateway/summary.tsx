import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { Ago } from "@/components/runs/ago";
import { Banner } from "@/components/ui/banner";
import { useFirstFew } from "@/components/ui/first-few";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import type { ConfigStanding, Fact, GatewayOverview } from "@/lib/gateway";
import { ASKS_GATEWAY } from "./parts";

type CellProps = Omit<Fact, "value"> & { value: ReactNode; className?: string };

function Cell({ label, value, tone, note, more, className }: CellProps) {
  return (
    <div className={clsx("min-w-0", className)}>
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="flex min-h-6 items-center gap-1.5 font-semibold">
        {tone && <ToneIcon tone={tone} />}
        {value}
      </dd>
      {note && (
        <dd className="text-xs text-muted">
          <Text>{note}</Text>{" "}
          {more && (
            <Link href={more.href} className="link underline">
              {more.label}
            </Link>
          )}
        </dd>
      )}
    </div>
  );
}

const since = (time: number | null) =>
  time ? { value: <Ago time={time} /> } : { value: "Unknown", tone: "off" as const };

export function Summary({ overview }: { overview: GatewayOverview }) {
  const { release, startedAt, hooksLoadedAt, access, config } = overview;
  const { data: health, error } = useQuery(useTRPC().gateway.health.queryOptions(undefined, ASKS_GATEWAY));
  return (
    <section aria-label="Summary" className="card p-4">
      <dl className="grid grid-cols-2 gap-x-6 gap-y-3 lg:grid-cols-4">
        <Cell {...(health ?? { label: "Health", value: error ? "Unknown" : "Checking…", tone: "off" })} />
        <Cell {...release} />
        <Cell label="Process started" {...since(startedAt)} />
        <Cell
          label="Saved config"
          value={config.label}
          tone={config.tone}
          // A refusal's reason is long, and stands at the top of the page.
          note={config.tone === "bad" ? undefined : config.note}
        />
        <Cell label="Hooks last loaded" {...since(hooksLoadedAt)} />
        {access.map((fact) => (
          <Cell key={fact.label} {...fact} />
        ))}
      </dl>
    </section>
  );
}

export function ConfigBlock({ config: { tone, note, blockers } }: { config: ConfigStanding }) {
  const [shown, more] = useFirstFew(blockers, { limit: 3 });
  const isRefused = tone === "bad";
  if (!isRefused && blockers.length === 0) return null;
  return (
    <Banner
      tone={isRefused ? "bad" : "warning"}
      icon={CircleAlert}
      title={isRefused ? "The saved config is not in force" : "A reload of hooks or plugins would be refused"}
    >
      <Text>
        {isRefused
          ? `The gateway refused it, and runs the hooks that it had before. It said: ${note ?? ""}`
          : "One hook that cannot be imported blocks them all. Mend it, or switch it off."}
      </Text>
      {shown.map(({ id, name, reason }) => (
        <p key={id}>
          Blocked by{" "}
          <Link href={hookUrl(id)} className="link underline">
            {name}
          </Link>
          {reason && <Text>{`: ${reason}`}</Text>}
        </p>
      ))}
      {more}
    </Banner>
  );
}
