import { useQueryState } from "nuqs";
import { Field, Select } from "@/components/ui/field";
import { testParams, TIME_LIMITS_MS } from "./search-params";
import type { TestInputState } from "./use-test-input";

interface EventFieldProps {
  state: TestInputState;
  /** Those that the hook listens to. */
  own: string[];
  all: string[];
}

export function EventField({ state: { event, openSample }, own, all }: EventFieldProps) {
  return (
    <Field label="Event" className="grow-2 basis-full @md:basis-48 @2xl:max-w-56">
      {(control) => (
        <Select
          {...control}
          value={event}
          className="font-mono text-[13px]"
          onChange={({ target }) => openSample(target.value)}
        >
          <EventOptions label="It listens to" events={own} />
          <EventOptions
            label="Other events"
            events={[...new Set([...all, event])].filter((it) => !own.includes(it))}
          />
        </Select>
      )}
    </Field>
  );
}

function EventOptions({ label, events }: { label: string; events: string[] }) {
  if (events.length === 0) return null;
  return (
    <optgroup label={label}>
      {events.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </optgroup>
  );
}

export function TimeLimitField() {
  const [timeoutMs, setTimeoutMs] = useQueryState("limit", testParams.limit);
  return (
    <Field label="Time limit" className="w-20">
      {(control) => (
        <Select
          {...control}
          value={timeoutMs}
          onChange={({ target }) => void setTimeoutMs(Number(target.value))}
        >
          {TIME_LIMITS_MS.map((ms) => (
            <option key={ms} value={ms}>
              {ms / 1000} s
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}
