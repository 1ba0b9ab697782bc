import clsx from "clsx";
import { ArrowRight, Plus } from "lucide-react";
import { MapRow, type Opening } from "@/components/events/map-row";
import { hookUrl } from "@/components/hooks/search-params";
import { SeverityIcon } from "@/components/problems/problem-list";
import { timelineUrl } from "@/components/timeline/search-params";
import { Link } from "@/components/ui/link";
import { Path, Text } from "@/components/ui/text";
import { FACT_SOURCES, type MappedTypedHook, type TypedHook } from "@/lib/plugins";
import { listOf } from "@/lib/text";
import { priorityText } from "./plugin-hooks";
import { pluginUrl, typedHookUrl } from "./search-params";

const COLUMNS = "grid gap-x-5 gap-y-1.5 @3xl:grid-cols-2";

const RUNS: Record<TypedHook["runs"], string> = {
  "in-order": "Handlers run one after another, highest priority first, and may be asynchronous.",
  together: "Handlers start together, so priority does not settle which acts first.",
  sync: "Handlers run one after another, highest priority first. They must be synchronous: a promise is ignored.",
};

function factsOf({ runs, can, failsClosed, needs = [] }: TypedHook): string[] {
  return [
    RUNS[runs],
    can.includes("answer") && "The first handler that returns `handled: true` takes over from OpenClaw.",
    failsClosed && "A handler that throws or times out blocks the action.",
    needs.includes("allowConversationAccess") &&
      "A plugin that is not bundled needs `hooks.allowConversationAccess: true` in its entry.",
    needs.includes("allowPromptInjection") &&
      "`hooks.allowPromptInjection: false` in a plugin's entry drops it.",
  ].filter((fact) => typeof fact === "string");
}

function Chain({ hook: { listeners, runs } }: { hook: MappedTypedHook }) {
  const running = listeners.filter(({ idle }) => idle === null);
  const idle = listeners.length - running.length;
  const Joint = runs === "together" ? Plus : ArrowRight;
  if (listeners.length === 0) return <p className="text-xs text-muted">No listeners</p>;
  return (
    <ol aria-label="Listeners" className="flex flex-wrap items-center gap-x-1.5 text-xs leading-6">
      {running.map((listener, index) => (
        <li key={index} className="flex items-center gap-1.5">
          {index > 0 && <Joint size={11} className="text-muted" />}
          <Link href={pluginUrl(listener.plugin)} prefetch={false} className="link relative">
            {listener.plugin}
          </Link>
          {listener.priority !== 0 && <span className="text-muted">{priorityText(listener)}</span>}
        </li>
      ))}
      {idle > 0 && (
        <li className="text-muted">{running.length > 0 ? `(${idle} not running)` : `${idle} not running`}</li>
      )}
    </ol>
  );
}

function Details({ hook }: { hook: MappedTypedHook }) {
  const { name, listeners, relative } = hook;
  return (
    <div className={clsx(COLUMNS, "mx-2 border-t py-3 text-xs leading-5")}>
      <ul className="list-disc pl-4 text-muted">
        {factsOf(hook).map((fact) => (
          <li key={fact}>
            <Text>{fact}</Text>
          </li>
        ))}
        {relative && (
          <li>
            The nearest event for a folder hook is{" "}
            <Link href={typedHookUrl(relative)} prefetch={false} className="link font-mono underline">
              {relative}
            </Link>
            .
          </li>
        )}
      </ul>
      <div className="space-y-2">
        {listeners.map((listener, index) => (
          <div key={index}>
            <Link href={pluginUrl(listener.plugin)} prefetch={false} className="link">
              {listener.plugin}
            </Link>
            <p className="text-muted wrap-anywhere">
              <Text>{`At ${priorityText(listener)}, ${FACT_SOURCES[listener.source]}. ${listener.idle ?? listener.untraced ?? ""}`}</Text>{" "}
              {listener.place && <Path {...listener.place} />}
            </p>
          </div>
        ))}
        {listeners.some(({ untraced }) => untraced === null) && (
          <Link href={timelineUrl({ event: name })} prefetch={false} className="link">
            See its runs in the timeline
          </Link>
        )}
      </div>
    </div>
  );
}

export function TypedRow({ hook, ...opening }: Opening & { hook: MappedTypedHook }) {
  const { name, can, runs, when, strays } = hook;
  const traits = [can.length > 0 && `can ${listOf(can)}`, runs === "sync" && "synchronous"];
  return (
    <MapRow
      {...opening}
      name={name}
      traits={traits.filter((trait) => trait !== false)}
      when={when}
      heading="h4"
      className="mx-2 scroll-my-4"
      columns={COLUMNS}
      details={<Details hook={hook} />}
    >
      <Chain hook={hook} />
      {strays.map((stray) => (
        <p key={stray.id} className="col-span-full flex gap-1.5 text-xs leading-5 text-warning">
          <SeverityIcon severity="warning" />
          <span>
            <Link href={hookUrl(stray.id)} prefetch={false} className="link relative underline">
              {stray.name}
            </Link>{" "}
            names this as an event, and never hears it: it is a folder hook.
          </span>
        </p>
      ))}
    </MapRow>
  );
}
