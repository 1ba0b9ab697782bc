import { useState, type ReactNode } from "react";
import { Remarks } from "@/components/review/consequences";
import { DiffView } from "@/components/review/diff-view";
import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { Path, Text } from "@/components/ui/text";
import { SOURCE_LABELS, type PackJob, type PackReview as Review } from "@/lib/packs";
import { capitalize, listOf } from "@/lib/text";
import { usePackJob } from "./use-pack-job";

export function PackReview({ job, review }: { job: PackJob; review: Review }) {
  const { source, dir, hooks, dependencies, overwrites, warnings, hold } = review;
  const { confirm, dismiss } = usePackJob();
  const [trusted, setTrusted] = useState(false);
  const [overwrite, setOverwrite] = useState(false);

  return (
    <>
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1.5 text-[13px] leading-5 [&>dt]:text-muted">
        <dt>{SOURCE_LABELS[source.kind]}</dt>
        <dd>
          <Path file={source.text} />
        </dd>
        <dt>Goes to</dt>
        <dd>
          <Path file={dir} />
        </dd>
        <dt>Hooks</dt>
        <dd className="space-y-1">
          {hooks.map(({ name, events }) => (
            <p key={name} className="flex flex-wrap items-center gap-1.5">
              <span className="mr-1 font-medium">{name}</span>
              {[...new Set(events)].map((event) => (
                <Chip key={event}>{event}</Chip>
              ))}
            </p>
          ))}
        </dd>
        {dependencies.length > 0 && (
          <>
            <dt>With</dt>
            <dd>{listOf(dependencies)}, from npm</dd>
          </>
        )}
      </dl>
      {hold.diffs.length > 0 && (
        <details className="text-[13px] leading-5">
          <summary className="cursor-pointer rounded-xs text-muted hover:text-ink">
            The config first holds its new hooks off. Once it is in place, those that can load are turned on.
          </summary>
          <div className="mt-2">
            <DiffView diffs={hold.diffs} />
          </div>
        </details>
      )}
      <Remarks preview={{ ...hold, warnings: [...warnings, ...hold.warnings] }} />
      <div className="space-y-2 border-t pt-3">
        <Consent label="I trust this source" checked={trusted} onChange={setTrusted}>
          Its code runs inside your gateway, with your files, messages and credentials. Hookscope does not vet
          it.
        </Consent>
        {overwrites && (
          <Consent label="Replace what is there" checked={overwrite} onChange={setOverwrite}>
            <Text>{overwrites}</Text>
          </Consent>
        )}
      </div>
      <div className="flex items-center justify-end gap-2">
        <p role="alert" className="flex-1 text-xs text-bad">
          <Text>{(confirm.error ?? dismiss.error)?.message ?? ""}</Text>
        </p>
        <Button onClick={() => dismiss.mutate({ job: job.id })}>Cancel</Button>
        <Button
          variant="primary"
          disabled={!trusted || (overwrites !== null && !overwrite) || confirm.isPending}
          onClick={() => confirm.mutate({ job: job.id, trusted: true, overwrite })}
        >
          {capitalize(job.request.verb)}
        </Button>
      </div>
    </>
  );
}

interface ConsentProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

function Consent({ label, checked, onChange, children }: ConsentProps) {
  return (
    <label className="flex gap-2 text-[13px] leading-5">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
        className="mt-0.5 size-4 shrink-0 accent-accent"
      />
      <span className="min-w-0">
        <strong className="font-semibold">{label}.</strong> <span className="text-muted">{children}</span>
      </span>
    </label>
  );
}
