import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/client";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Field, Input } from "@/components/ui/field";
import { DEFAULT_RETENTION, retention, type HistoryUsage, type Retention } from "@/lib/retention";
import { count, formatBytes } from "@/lib/text";
import { useHistoryChange } from "./use-history-change";

const DAY_MS = 24 * 60 * 60 * 1000;

const LIMITS = [
  { name: "days", label: "Days to keep", unit: "days" },
  { name: "megabytes", label: "Size limit in MB", unit: "MB" },
] as const;

const figure = (value: number | null) => value?.toLocaleString("en") ?? "";

/** What saving these limits would delete, or "" if nothing. */
function lossUnder({ days, megabytes }: Retention, { oldestTime, bytes }: HistoryUsage): string {
  const isTooOld = oldestTime !== null && oldestTime < Date.now() - days * DAY_MS;
  return [
    isTooOld && `Events older than ${count(days, "day")} will be deleted.`,
    bytes > megabytes * 1e6 &&
      `The history takes ${formatBytes(bytes)}, so its oldest events will be deleted until it fits in ${figure(megabytes)} MB.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function RetentionForm({ usage }: { usage: HistoryUsage }) {
  const save = useMutation(useTRPC().history.setRetention.mutationOptions(useHistoryChange("Limits saved")));
  const [typed, setTyped] = useState<Partial<Record<keyof Retention, string>>>({});
  const [loss, setLoss] = useState("");

  const textOf = (name: keyof Retention) => typed[name] ?? String(usage.retention[name]);
  const valueOf = (name: keyof Retention) => Number(textOf(name).replace(/,(?=\d{3})/g, ""));
  const wanted = { days: valueOf("days"), megabytes: valueOf("megabytes") };
  const isEdited = LIMITS.some(({ name }) => wanted[name] !== usage.retention[name]);
  useUnsavedGuard(isEdited);

  function write() {
    setLoss("");
    save.mutate(wanted, { onSuccess: () => setTyped({}) });
  }

  return (
    <form
      className="space-y-3 border-t pt-3"
      onSubmit={(event) => {
        event.preventDefault();
        const lost = lossUnder(wanted, usage);
        if (lost) setLoss(lost);
        else write();
      }}
    >
      <p className="text-[13px] leading-5 text-muted">
        The oldest events are deleted once either limit is passed.
      </p>
      <div className="flex flex-wrap items-start gap-3">
        {LIMITS.map(({ name, label, unit }) => {
          const schema = retention.shape[name];
          const range = `Give a whole number from ${figure(schema.minValue)} to ${figure(schema.maxValue)}.`;
          return (
            <Field
              key={name}
              label={label}
              className="w-38"
              hint={`Default: ${figure(DEFAULT_RETENTION[name])} ${unit}`}
              error={schema.safeParse(wanted[name]).success ? null : range}
            >
              {(control) => (
                <Input
                  {...control}
                  inputMode="numeric"
                  value={textOf(name)}
                  onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
                />
              )}
            </Field>
          );
        })}
        <Button
          type="submit"
          variant={isEdited ? "primary" : "plain"}
          className="@md:mt-5"
          disabled={!isEdited || !retention.safeParse(wanted).success || save.isPending}
        >
          Save limits
        </Button>
      </div>
      {loss && (
        <Confirm
          title="Delete older events?"
          yes="Save and delete"
          no="Not now"
          onNo={() => setLoss("")}
          onYes={write}
        >
          {loss} This cannot be undone.
        </Confirm>
      )}
    </form>
  );
}
