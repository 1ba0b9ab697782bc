import clsx from "clsx";
import { CircleAlert, FileDiff, PencilLine } from "lucide-react";
import { useState } from "react";
import { useProgram } from "@/components/programs/program-ui";
import { Banner } from "@/components/ui/banner";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Text } from "@/components/ui/text";
import { Consequences } from "./consequences";
import { DiffView } from "./diff-view";
import type { PreviewedSave } from "./use-previewed-save";

export function ReviewBody({
  review: { preview, behind, blocked, refusal, overtaken, isUndo },
}: {
  review: PreviewedSave;
}) {
  return (
    <>
      {refusal && (
        <Banner tone="bad" icon={CircleAlert} title={`This cannot be ${isUndo ? "undone" : "saved"}`}>
          <Text>{refusal}</Text>
        </Banner>
      )}
      {blocked && (
        <Banner tone="off" icon={PencilLine} title="Not ready yet">
          <Text>{blocked}</Text>
        </Banner>
      )}
      {overtaken && (
        <div role="alert">
          <Banner tone="warning" icon={FileDiff} title="The file changed in the meantime">
            Nothing was written. This is what saving does now.
          </Banner>
        </div>
      )}
      {preview?.diffs.length ? (
        <>
          <div
            role="group"
            aria-label="What will be written"
            aria-busy={behind}
            tabIndex={0}
            className="max-h-[60dvh] min-h-16 overflow-y-auto rounded-xs"
          >
            <DiffView diffs={preview.diffs} />
          </div>
          <Consequences preview={preview} />
        </>
      ) : (
        !refusal &&
        !blocked && (
          <p className={clsx("text-muted", behind && "motion-safe:animate-pulse")}>
            {behind ? "Working out the change…" : "Nothing to change: the files already say this."}
          </p>
        )
      )}
    </>
  );
}

export function SaveButton({ review: { preview, ready, save, verb } }: { review: PreviewedSave }) {
  const { restart } = useProgram();
  const [confirming, setConfirming] = useState(false);
  const question = preview?.restart === "automatic" ? restart?.confirm : undefined;
  return (
    <>
      <Button variant="primary" disabled={!ready} onClick={() => (question ? setConfirming(true) : save())}>
        {verb}
      </Button>
      {confirming && question && (
        <Confirm
          title={question.title}
          yes="Save and restart"
          no="Not now"
          onNo={() => setConfirming(false)}
          onYes={() => {
            setConfirming(false);
            save();
          }}
        >
          {question.text}
        </Confirm>
      )}
    </>
  );
}
