import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { ReviewPanel } from "@/components/review/review-panel";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { Pending } from "@/components/ui/states";
import { folderRows, NO_EDITS, toIntent, withFolder, withNewFolder } from "@/lib/all-hooks-draft";
import type { AllHooksSettings } from "@/lib/settings";
import { ExtraFolders } from "./extra-folders";
import { MasterSwitch } from "./master-switch";

export function AllHooksPanel() {
  const { data, error, refetch } = useQuery(useTRPC().settings.allHooks.queryOptions());
  return (
    <section
      aria-label="Settings for all hooks"
      tabIndex={-1}
      className="space-y-3 border-b pb-4 outline-none"
    >
      {/* The form outlasts a failed read, so that a config that breaks for a moment costs no edit. */}
      {data ? (
        <AllHooksForm stored={data} />
      ) : (
        <Pending what="the settings" error={error} retry={refetch} className="card" />
      )}
    </section>
  );
}

function AllHooksForm({ stored }: { stored: AllHooksSettings }) {
  const [draft, setDraft] = useState(NO_EDITS);
  const readOnly = Boolean(useStatus()?.readOnly);
  const intent = toIntent(stored, draft);
  const reset = () => setDraft(NO_EDITS);
  useUnsavedGuard(intent !== null);

  return (
    <>
      <fieldset
        disabled={readOnly}
        className="grid min-w-0 grid-cols-1 gap-3 lg:grid-cols-[20rem_minmax(0,1fr)]"
      >
        <MasterSwitch
          stored={stored}
          value={draft.master ?? stored.master}
          onChange={(master) => setDraft({ ...draft, master: master === stored.master ? undefined : master })}
        />
        <ExtraFolders
          rows={folderRows(stored.extraDirs, draft)}
          onAdd={() => setDraft(withNewFolder(draft))}
          onChange={(key, dir) => setDraft(withFolder(draft, key, dir))}
        />
      </fieldset>
      {intent && <ReviewPanel intent={intent} onSaved={reset} onDiscard={reset} />}
    </>
  );
}
