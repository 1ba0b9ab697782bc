import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { listUrl } from "@/components/hooks/search-params";
import { Ago } from "@/components/runs/ago";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { ListPanel } from "@/components/ui/panel";
import { Path, Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import type { AgentRow, GatewayOverview } from "@/lib/gateway";
import type { Tone } from "@/lib/hook";
import { count } from "@/lib/text";
import { ASKS_GATEWAY, Gap, Note, OutsideLink } from "./parts";

function State({ tone, children }: { tone: Tone; children: string }) {
  return (
    <span className="flex shrink-0 items-center gap-1.5 text-[13px]">
      <ToneIcon tone={tone} />
      {children}
    </span>
  );
}

function HookLoading({ hooksLoad, hookCount }: AgentRow) {
  if (hooksLoad === null) return <State tone="off">Unknown</State>;
  if (hooksLoad) return <State tone="good">Workspace hooks load</State>;
  if (hookCount) return <State tone="warning">{`${count(hookCount, "workspace hook")} ignored`}</State>;
  return <State tone="off">Workspace not searched</State>;
}

export function Agents({ agents }: Pick<GatewayOverview, "agents">) {
  return (
    <ListPanel title="Agents">
      {agents.rows.map((agent) => (
        <div key={agent.id} className="px-4 py-2">
          <div className="flex flex-wrap justify-between gap-x-4">
            <Link href={listUrl("/hooks", { agent: agent.id })} className="link">
              {agent.id}
            </Link>
            <HookLoading {...agent} />
          </div>
          <p className="flex flex-wrap items-baseline justify-between gap-x-4 text-xs text-muted">
            {agent.workspace && <Path file={agent.workspace} />}
            <span>Tool profile: {agent.toolProfile ?? "unknown"}</span>
          </p>
        </div>
      ))}
      <Gap listing={agents} empty="The gateway names no agent." />
      {agents.rows.length > 1 && (
        <Note>The gateway loads hooks from one workspace only. Those that it loads run for every agent.</Note>
      )}
    </ListPanel>
  );
}

/** The gateway sends no event when a channel's state changes. */
const CHANNELS_POLL_MS = 10_000;

export function Channels({ controlUi }: Pick<GatewayOverview, "controlUi">) {
  const { data, error } = useQuery(
    useTRPC().gateway.channels.queryOptions(undefined, {
      ...ASKS_GATEWAY,
      refetchInterval: CHANNELS_POLL_MS,
    }),
  );
  const setUp = controlUi && <OutsideLink href={`${controlUi}/channels`}>Set up in Control UI</OutsideLink>;
  return (
    <ListPanel title="Channels" aside={setUp}>
      {data?.rows.map(({ id, label, account, tone, state, error, lastInboundAt }) => (
        <div key={`${id} ${account}`} className="px-4 py-2">
          <div className="flex items-center justify-between gap-x-4">
            <p className="flex min-w-0 flex-wrap items-baseline gap-x-2">
              <Link href={timelineUrl({ channel: id })} className="link">
                {account ? `${label} · ${account}` : label}
              </Link>
              {lastInboundAt && (
                <span className="text-xs text-muted">
                  last message <Ago time={lastInboundAt} />
                </span>
              )}
            </p>
            <State tone={tone}>{state}</State>
          </div>
          {error && <p className="text-xs text-muted">{error}</p>}
        </div>
      ))}
      <Gap listing={data} error={error} empty="No channel is set up, so messages come only from web chat." />
    </ListPanel>
  );
}

export function Paths({ paths }: Pick<GatewayOverview, "paths">) {
  return (
    <ListPanel title="Paths">
      {paths.length === 0 ? (
        <Note>They are unknown until the config can be read.</Note>
      ) : (
        <dl className="divide-y text-[13px]">
          {paths.map(({ label, path, why }) => (
            <div key={label} className="grid items-baseline gap-x-4 px-4 py-1.5 lg:grid-cols-[8rem_3fr_2fr]">
              <dt className="font-medium">{label}</dt>
              <dd>
                <Path file={path} />
              </dd>
              <dd className="text-muted">
                <Text>{why}</Text>
              </dd>
            </div>
          ))}
        </dl>
      )}
    </ListPanel>
  );
}
