import clsx from "clsx";
import { Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import type { ChangeStatus } from "@/lib/change";
import type { Tone } from "@/lib/hook";
import type { HookSwitchControl } from "./use-hook-switch";

interface Note {
  word: string;
  tone: Tone;
  reason?: string | null;
}

const NOTES: Record<ChangeStatus["state"], Note> = {
  saved: { word: "Saved", tone: "expected" },
  deferred: { word: "Saved", tone: "expected" },
  applied: { word: "Applied", tone: "good" },
  refused: { word: "Refused", tone: "bad" },
};

function noteFor({ hook, saving, refusal }: HookSwitchControl): Note | null {
  if (saving) return { word: "Saving…", tone: "off" };
  if (refusal) return { word: "Not changed", tone: "bad", reason: refusal };
  return hook.change && { ...NOTES[hook.change.state], reason: hook.change.reason };
}

/** What became of the last click. The region is always there, or its first news would not be read out. */
export function ChangeNote({ control, className }: { control: HookSwitchControl; className?: string }) {
  const note = noteFor(control);
  return (
    <div role="status">
      {note && (
        <div className={clsx("flex gap-1.5 text-xs leading-5", className)}>
          <ToneIcon tone={note.tone} className="mt-0.75" />
          <p className="min-w-0 text-muted">
            <strong className={clsx("mr-1 font-semibold", TONE_TEXT[note.tone])}>{note.word}</strong>{" "}
            {note.reason && <Text>{note.reason}</Text>}
          </p>
        </div>
      )}
    </div>
  );
}
