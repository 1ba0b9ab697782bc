import { useId } from "react";
import { useStatus } from "@/components/api/client";
import { Panel } from "@/components/bundled/panel";
import { useReview } from "@/components/review/use-review";
import { Toggle } from "@/components/ui/toggle";
import type { RecorderStatus } from "@/lib/recorder";

const ALWAYS = [
  "Each event's time, its ids for session, channel and sender, and its counts and file paths",
  "Each handler's duration, error, stack and replies, with known secrets masked",
];
const ON_OPT_IN = [
  "The text of messages, received and sent",
  "Transcripts of audio",
  "All other free text in an event, such as display names and labels",
];
const NEVER = [
  "The config and the environment",
  "Headers, cookies and fields named like a secret",
  "The gateway's internal dependencies",
];

export function PrivacyPanel({ recorder: { state, recordText } }: { recorder: RecorderStatus }) {
  const review = useReview();
  const readOnly = useStatus()?.readOnly;
  const id = useId();
  const absent = state === "absent";
  return (
    <Panel title="Privacy">
      <div className="flex items-center justify-between gap-3">
        <div>
          <label htmlFor={id} className="font-medium">
            Record message text
          </label>
          <p id={`${id}-hint`} className="text-[13px] leading-5 text-muted">
            {absent
              ? "Off by default. Install the recorder first."
              : recordText
                ? "On: what people write is stored, and can be searched and exported."
                : "Off: only the length of a message is stored."}
          </p>
        </div>
        <Toggle
          id={id}
          aria-describedby={`${id}-hint`}
          checked={recordText && !absent}
          disabled={absent || Boolean(readOnly)}
          title={readOnly?.replaceAll("`", "")}
          onCheckedChange={(on) => review({ kind: "recorder", installed: true, recordText: on })}
        />
      </div>
      <div className="grid gap-x-6 gap-y-3 border-t pt-3 text-[13px] leading-5 @xl:grid-cols-3">
        <Kinds title="Always recorded" items={ALWAYS} />
        <Kinds title="Only with this switch on" items={ON_OPT_IN} />
        <Kinds title="Never recorded" items={NEVER} />
      </div>
      <p className="text-xs text-muted">
        With the switch off, a message that a handler quotes in its reply or its error is hidden. A few words
        of it, or a rewording, may still be recorded.
      </p>
    </Panel>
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
