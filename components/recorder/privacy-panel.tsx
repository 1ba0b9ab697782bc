import { useId } from "react";
import { useStatus } from "@/components/api/client";
import { Panel } from "@/components/ui/panel";
import { useProgram } from "@/components/programs/program-ui";
import { useReview } from "@/components/review/use-review";
import { Toggle } from "@/components/ui/toggle";
import type { RecorderStatus } from "@/lib/recorder";

export function PrivacyPanel({ recorder: { state, recordText, traceTyped } }: { recorder: RecorderStatus }) {
  const { privacy: words, typed } = useProgram().recorder;
  const absent = state === "absent";
  return (
    <Panel title="Privacy">
      <OptIn choice="recordText" words={words} isOn={recordText} absent={absent} />
      {typed && <OptIn choice="traceTyped" words={typed} isOn={traceTyped === true} absent={absent} />}
      <div className="grid gap-x-6 gap-y-3 border-t pt-3 text-[13px] leading-5 @xl:grid-cols-3">
        <Kinds title="Always recorded" items={words.always} />
        <Kinds title={`Only with “${words.label}”`} items={words.onOptIn} />
        <Kinds title="Never recorded" items={words.never} />
      </div>
      <p className="text-xs text-muted">{words.caveat}</p>
    </Panel>
  );
}

interface OptInProps {
  choice: "recordText" | "traceTyped";
  words: { label: string; on: string; off: string };
  isOn: boolean;
  absent: boolean;
}

function OptIn({ choice, words, isOn, absent }: OptInProps) {
  const review = useReview();
  const readOnly = useStatus()?.readOnly;
  const id = useId();
  return (
    <div className="flex items-center justify-between gap-3">
      <div>
        <label htmlFor={id} className="font-medium">
          {words.label}
        </label>
        <p id={`${id}-hint`} className="text-[13px] leading-5 text-muted">
          {absent ? "Off by default. Install the recorder first." : isOn ? words.on : words.off}
        </p>
      </div>
      <Toggle
        id={id}
        aria-describedby={`${id}-hint`}
        checked={isOn && !absent}
        disabled={absent || Boolean(readOnly)}
        title={readOnly?.replaceAll("`", "")}
        onCheckedChange={(on) => review({ kind: "recorder", installed: true, [choice]: on })}
      />
    </div>
  );
}

function Kinds({ title, items }: { title: string; items: string[] }) {
  return (
    <div>
      <h3 className="font-medium">{title}</h3>
      <ul className="list-disc pl-4 text-muted">
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </div>
  );
}
