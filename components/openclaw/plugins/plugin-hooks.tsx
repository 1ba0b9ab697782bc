import clsx from "clsx";
import type { ReactNode } from "react";
import { VerdictLabel } from "@/components/hooks/hook-parts";
import { hookUrl } from "@/components/hooks/search-params";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { FACT_SOURCES, type PluginHook, type PluginRow, type TypedListener } from "@/lib/plugins";
import { typedHookUrl } from "./search-params";

const NAME = "font-mono text-[13px] wrap-anywhere";

export const priorityText = ({ priority }: TypedListener) =>
  priority === null ? "computed priority" : `priority ${priority}`;

function Line({ aside, children }: { aside: ReactNode; children: ReactNode }) {
  return (
    <li className="flex flex-wrap items-baseline gap-x-2.5 max-sm:pb-1.5 max-sm:leading-5">
      {children}
      <span className="text-muted sm:ml-auto">{aside}</span>
    </li>
  );
}

function EventHook({ hook: { id, name, events, verdict, source } }: { hook: PluginHook }) {
  return (
    <Line aside={FACT_SOURCES[source]}>
      {id === null ? (
        <span className={NAME}>{name}</span>
      ) : (
        <Link href={hookUrl(id)} prefetch={false} className={clsx("link", NAME)}>
          {name}
        </Link>
      )}
      {events.length > 0 && <span className="text-muted">on {events.join(", ")}</span>}
      {verdict && (
        <span className="flex self-center">
          <VerdictLabel verdict={verdict} />
        </span>
      )}
    </Line>
  );
}

function Tracing({ hook: { name, source, untraced } }: { hook: TypedListener }) {
  if (untraced === undefined) return FACT_SOURCES[source];
  return (
    <>
      {FACT_SOURCES[source]} ·{" "}
      {untraced === null ? (
        <Link href={timelineUrl({ event: name })} prefetch={false} className="link underline">
          traced <span className="sr-only">runs of {name}</span>
        </Link>
      ) : (
        <span title={untraced.replaceAll("`", "")}>not traced</span>
      )}
    </>
  );
}

function TypedHook({ hook, isOff }: { hook: TypedListener; isOff: boolean }) {
  return (
    <Line aside={<Tracing hook={hook} />}>
      <Link href={typedHookUrl(hook.name)} prefetch={false} className={clsx("link", NAME)}>
        {hook.name}
      </Link>
      <span className="text-muted">{priorityText(hook)}</span>
      {hook.idle && !isOff && (
        <span>
          <Text>{`Not running. ${hook.idle}`}</Text>
        </span>
      )}
    </Line>
  );
}

function Kind({ label, children }: { label: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd>
        <ul aria-label={label}>{children}</ul>
      </dd>
    </>
  );
}

export function PluginHooks({
  plugin: { folderHooks, codeHooks, typedHooks, state },
}: {
  plugin: PluginRow;
}) {
  const eventHook = (hook: PluginHook, index: number) => <EventHook key={index} hook={hook} />;
  return (
    <dl className="grid gap-x-4 text-xs leading-6 sm:grid-cols-[6rem_minmax(0,1fr)]">
      <Kind label="Folder hooks">{folderHooks.map(eventHook)}</Kind>
      <Kind label="Hooks in code">{codeHooks.map(eventHook)}</Kind>
      <Kind label="Typed hooks">
        {typedHooks.map((hook, index) => (
          <TypedHook key={index} hook={hook} isOff={state === "off"} />
        ))}
      </Kind>
    </dl>
  );
}
