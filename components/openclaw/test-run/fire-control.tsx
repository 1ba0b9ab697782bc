import { useMutation, useQuery } from "@tanstack/react-query";
import { LoaderCircle, Zap } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/api/client";
import { FixButton } from "@/components/problems/fix-button";
import { useHasUnsaved } from "@/components/review/unsaved-guard";
import { timelineUrl } from "@/components/timeline/search-params";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Link, useRouter } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import type { EventMap } from "@/lib/event-map";
import type { FirePlan } from "@/lib/fire";
import { VERDICTS, type Hook } from "@/lib/hook";
import { listOf } from "@/lib/text";

const MAX_NAMED = 6;

type Fireable = Extract<FirePlan, { fireable: true }>;

interface FireControlProps {
  event: string;
  agent?: string;
  /** The hook for whose sake it is fired, if any. */
  hook?: Hook;
}

/** Has the real gateway emit an event, after saying what that will do. */
export function FireControl({ event, agent, hook }: FireControlProps) {
  const { gateway, events } = useTRPC();
  const router = useRouter();
  const hasUnsaved = useHasUnsaved();
  const [isAsking, setAsking] = useState(false);
  const { data: plan, error } = useQuery(gateway.firePlan.queryOptions({ event }));
  const map = useQuery(events.map.queryOptions()).data;
  const firing = useMutation(gateway.fire.mutationOptions());

  if (!plan?.fireable) {
    return (
      <p className="text-xs leading-5 text-muted">
        {plan && <span className="font-medium text-ink">This event cannot be fired for real. </span>}
        <Text>{plan?.why ?? error?.message ?? "Loading…"}</Text>
      </p>
    );
  }

  const obstacle = plan.obstacle ?? (hook && whyItWouldNotRun(hook, map, event));
  const fired = firing.data;

  function fire(allowModelCall: boolean) {
    setAsking(false);
    firing.mutate(
      { event, agent, allowModelCall },
      {
        onSuccess({ rowId, notes }) {
          // Unsaved edits are worth more than the jump, so a link is offered instead.
          if (rowId === null || hasUnsaved) return;
          for (const note of notes) toast.warning(note);
          router.push(timelineUrl({ id: rowId }));
        },
      },
    );
  }

  return (
    <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
      <Button
        className="text-sm"
        disabled={Boolean(obstacle) || firing.isPending}
        onClick={() => (plan.callsModel ? setAsking(true) : fire(false))}
      >
        {firing.isPending ? (
          <LoaderCircle size={13} className="motion-safe:animate-spin" />
        ) : (
          <Zap size={13} />
        )}
        Fire it for real
      </Button>
      <div className="min-w-0 grow basis-72 space-y-0.5 text-xs leading-5 text-muted">
        {obstacle ? (
          <p className="sm:pt-1.5">
            <Text>{obstacle}</Text>
          </p>
        ) : (
          <Consequences plan={plan} hook={hook} hasUnsaved={hasUnsaved} />
        )}
        <p role="status" className="font-medium text-ink">
          {firing.isPending && "Waiting for the gateway…"}
          {fired && ["Fired.", ...fired.notes, ""].join(" ")}
          {fired && fired.rowId !== null && (
            <Link href={timelineUrl({ id: fired.rowId })} prefetch={false} className="link underline">
              See its row in the timeline
            </Link>
          )}
        </p>
        {firing.error && (
          <p role="alert" className="text-bad">
            <Text>{firing.error.message}</Text>
          </p>
        )}
      </div>
      {isAsking && (
        <Confirm
          title="Spend a model call?"
          yes="Fire it"
          no="Cancel"
          onYes={() => fire(true)}
          onNo={() => setAsking(false)}
        >
          To emit <code>{event}</code>, the gateway asks the agent’s model to summarise a two-line scratch
          session. Your provider bills that as usual. The model gets no tools.
        </Confirm>
      )}
    </div>
  );
}

function whyItWouldNotRun(
  { id, verdict, reason }: Hook,
  map: EventMap | undefined,
  event: string,
): string | null {
  const listeners = map?.events.find(({ name }) => name === event)?.listeners;
  const listener = listeners?.find((it) => it.id === id);
  if (!listener) return "The gateway would not run this hook, which does not listen to the event.";
  if (listener.idle === null) return null;
  const standing = listener.idle === reason ? `${VERDICTS[verdict].label}: ` : "";
  return `The gateway would not run this hook. ${standing}${listener.idle}.`;
}

function quoted(names: string[]): string {
  const rest = names.length - MAX_NAMED;
  const all = names.map((name) => `\`${name}\``);
  return listOf(rest > 1 ? [...all.slice(0, MAX_NAMED), `${rest} others`] : all);
}

function Consequences({ plan, hook, hasUnsaved }: { plan: Fireable; hook?: Hook; hasUnsaved: boolean }) {
  const { how, alsoFires, hooks, callsModel, isSeen, cautions } = plan;
  const fix = hook?.problems.find(({ fix }) => fix && "gateway" in fix)?.fix;
  return (
    <>
      <p>
        <Text>{how}</Text> {alsoFires.length > 0 && <Text>{`That also fires ${quoted(alsoFires)}.`}</Text>}{" "}
        {callsModel ? (
          <strong className="font-medium text-warning">It costs a model call.</strong>
        ) : (
          "It calls no model and sends to no chat, unless a hook or plugin does."
        )}
      </p>
      <p>
        <Text>
          {[
            hooks.length > 0 ? `Every listener runs: ${quoted(hooks)}.` : "No hook listens.",
            ...cautions,
          ].join(" ")}
        </Text>
      </p>
      {hook?.verdict === "old-code" && (
        <p className="text-warning">
          The gateway still holds this hook’s old code, and would run that.{" "}
          {fix && <FixButton fix={fix} className="link underline" />}
        </p>
      )}
      {hasUnsaved && <p className="text-warning">The gateway knows nothing of unsaved edits.</p>}
      {!isSeen && (
        <p className="text-warning">
          Only the recorder sees this event, so it will have no row.{" "}
          <Link href="/settings" prefetch={false} className="link underline">
            Set up the recorder
          </Link>
        </p>
      )}
    </>
  );
}
