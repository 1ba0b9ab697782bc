import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { count } from "@/lib/text";
import { useHistoryChange } from "./use-history-change";

export function ClearHistory({ events }: { events: number }) {
  const clear = useMutation(useTRPC().history.clear.mutationOptions(useHistoryChange("History cleared")));
  const { sources } = useProgram().recorder;
  const [confirming, setConfirming] = useState(false);
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 border-t pt-3">
      <p className="min-w-0 flex-1 basis-72 text-[13px] leading-5 text-muted">
        Clearing deletes every stored event and run. Changes to your hooks, and their undo, stay.
      </p>
      <Button disabled={clear.isPending} onClick={() => setConfirming(true)}>
        {clear.isPending ? "Clearing…" : "Clear history"}
      </Button>
      {confirming && (
        <Confirm
          title="Clear the history?"
          yes={`Delete ${count(events, "event")}`}
          no="Keep them"
          onNo={() => setConfirming(false)}
          onYes={() => {
            setConfirming(false);
            clear.mutate();
          }}
        >
          This cannot be undone. {sources} stay on disk, but what is in them is not read again.
        </Confirm>
      )}
    </div>
  );
}
