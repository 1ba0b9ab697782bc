import { Check } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { fieldTime } from "@/lib/local-time";
import { CloseMenu, Menu, MENU_ITEM } from "@/components/ui/menu";
import { SPAN_IDS, SPANS, type FilterParams } from "./search-params";

type TimeParams = Pick<FilterParams, "last" | "from" | "to">;

interface TimeMenuProps {
  time: TimeParams;
  onChange: (time: TimeParams) => void;
}

export function TimeMenu({ time, onChange }: TimeMenuProps) {
  const custom = !time.last && Boolean(time.from ?? time.to);
  const label = time.last ? SPANS[time.last].label : custom ? "Time range" : "Any time";
  return (
    <Menu name="Time" label={label} active={custom || time.last !== null}>
      {[null, ...SPAN_IDS].map((last) => {
        const current = !custom && last === time.last;
        return (
          <CloseMenu
            key={last}
            aria-current={current}
            onClick={() => onChange({ last, from: null, to: null })}
            className={MENU_ITEM}
          >
            {last ? SPANS[last].label : "Any time"}
            {current && <Check size={14} className="ml-auto text-accent" />}
          </CloseMenu>
        );
      })}
      <Range time={time} onChange={onChange} />
    </Menu>
  );
}

function Range({ time, onChange }: TimeMenuProps) {
  const [from, setFrom] = useState(time.from ? fieldTime(time.from) : "");
  const [to, setTo] = useState(time.to ? fieldTime(time.to) : "");
  const dateOf = (text: string) => (text ? new Date(text) : null);
  const backwards = from !== "" && to !== "" && new Date(to) <= new Date(from);
  const field = { type: "datetime-local", step: 1, max: "9999-12-31T23:59" };
  return (
    <div className="mt-1.5 space-y-2 border-t p-2">
      <Field label="From">
        {(control) => (
          <Input {...control} {...field} value={from} onChange={({ target }) => setFrom(target.value)} />
        )}
      </Field>
      <Field label="To" error={backwards ? "This must be after From." : null}>
        {(control) => (
          <Input {...control} {...field} value={to} onChange={({ target }) => setTo(target.value)} />
        )}
      </Field>
      <CloseMenu asChild>
        <Button
          disabled={backwards || !(from || to)}
          onClick={() => onChange({ last: null, from: dateOf(from), to: dateOf(to) })}
          className="w-full"
        >
          Apply
        </Button>
      </CloseMenu>
    </div>
  );
}
