import clsx from "clsx";
import { Minus, Plus, TriangleAlert } from "lucide-react";
import { BLOCK, Section, UNKNOWN_HOOK } from "@/components/timeline/detail-parts";
import { Path, Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import type { EventExplanation } from "@/lib/event-map";
import type { Run } from "@/lib/timeline";

/** What handlers pushed to `event.messages`, and what their event does with that. */
export function Replies({
  runs,
  delivery,
}: {
  runs: Run[];
  delivery: EventExplanation["replies"] | undefined;
}) {
  const speakers = runs.filter((run) => run.messages.length > 0);
  if (speakers.length === 0) return null;
  const tone = delivery?.delivered ? "good" : "warning";
  return (
    <Section
      title="Replies"
      aside={
        delivery && (
          <span className={clsx("flex items-center gap-1 text-xs", TONE_TEXT[tone])}>
            <ToneIcon tone={tone} className="size-3" />
            {delivery.delivered ? "This event delivers them" : "Not delivered"}
          </span>
        )
      }
    >
      {speakers.map(({ hook, messages }, index) => (
        <div key={index} className={BLOCK}>
          <p className="text-muted">{hook ?? UNKNOWN_HOOK}</p>
          {messages.map((message, index) => (
            <p
              key={index}
              className={clsx("text-[13px] whitespace-pre-wrap", index > 0 && "mt-1.5 border-t pt-1.5")}
            >
              {message}
            </p>
          ))}
        </div>
      ))}
      {delivery && (
        <p className="text-xs text-muted">
          <Text>{delivery.note}</Text>
        </p>
      )}
    </Section>
  );
}

const FILE_CHANGES = [
  { kind: "added", label: "Added", icon: Plus, className: "text-good" },
  { kind: "removed", label: "Removed", icon: Minus, className: "text-muted" },
  { kind: "malformed", label: "Malformed", icon: TriangleAlert, className: "text-warning" },
] as const;

export function BootstrapFiles({ runs }: { runs: Run[] }) {
  const changers = runs.filter(({ files }) => FILE_CHANGES.some(({ kind }) => files?.[kind].length));
  if (changers.length === 0) return null;
  return (
    <Section title="Bootstrap files">
      {changers.map(({ hook, files }, index) => (
        <div key={index} className={BLOCK}>
          <p className="text-muted">{hook ?? UNKNOWN_HOOK}</p>
          <ul className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3">
            {FILE_CHANGES.flatMap(({ kind, label, icon: Icon, className }) =>
              files?.[kind].map((text, index) => (
                <li key={`${kind}${index}`} className="col-span-full grid grid-cols-subgrid items-start">
                  <span className={clsx("flex items-center gap-1 whitespace-nowrap", className)}>
                    <Icon size={12} />
                    {label}
                  </span>{" "}
                  <span>{kind === "malformed" ? <Text>{text}</Text> : <Path file={text} />}</span>
                </li>
              )),
            )}
          </ul>
        </div>
      ))}
    </Section>
  );
}
