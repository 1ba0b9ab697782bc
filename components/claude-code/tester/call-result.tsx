import clsx from "clsx";
import { hookUrl } from "@/components/hooks/search-params";
import { useFirstFew } from "@/components/ui/first-few";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import type { CallVerdict, Candidate, Likelihood } from "@/lib/claude-code/tester";
import type { Tone } from "@/lib/hook";

const ANSWERS: Record<Likelihood, { label: string; tone: Tone }> = {
  yes: { label: "Would run", tone: "good" },
  maybe: { label: "May run", tone: "expected" },
  no: { label: "Would not", tone: "off" },
};

export function CallResult({ verdict: { warning, events } }: { verdict: CallVerdict }) {
  return (
    <div className="space-y-3 border-t p-3">
      {warning && (
        <p className="text-xs text-warning">
          <Text>{warning}</Text>
        </p>
      )}
      {events.length === 0 && <p className="text-muted">No hook listens to tool calls.</p>}
      {events.map(({ name, when, hooks }) => (
        <div key={name}>
          <h3 className="text-xs text-muted">
            <code className="mr-1 text-[13px] font-medium text-ink">{name}</code> <Text>{when}</Text>
          </h3>
          <Answers event={name} hooks={hooks} />
        </div>
      ))}
    </div>
  );
}

function Answers({ event, hooks }: { event: string; hooks: Candidate[] }) {
  const [shown, more] = useFirstFew(hooks, { limit: 10 });
  const running = hooks.filter(({ runs }) => runs === "yes").length;
  return (
    <>
      <ul aria-label={`Hooks on ${event}`} className="mt-1 space-y-1 text-xs leading-5">
        {shown.map((hook) => (
          <Answer key={hook.id} hook={hook} />
        ))}
      </ul>
      {more && (
        <p className="mt-1 text-xs text-muted">
          {running} of {hooks.length} would run. {more}
        </p>
      )}
    </>
  );
}

function Answer({ hook: { id, name, runs, reason } }: { hook: Candidate }) {
  const { label, tone } = ANSWERS[runs];
  return (
    <li className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-start gap-x-3 @2xl:grid-cols-[5.5rem_minmax(0,1fr)_minmax(0,3fr)]">
      <span className={clsx("flex items-center gap-1.5 font-medium", TONE_TEXT[tone])}>
        <ToneIcon tone={tone} className="size-3" />
        {label}
      </span>{" "}
      <Link href={hookUrl(id)} prefetch={false} className="link w-fit">
        {name}
      </Link>{" "}
      <span className="text-muted @max-2xl:col-start-2">
        <Text>{reason}</Text>
      </span>
    </li>
  );
}
