"use client";

import { FilePlus, MessageSquareReply, PencilLine, ScrollText, Webhook } from "lucide-react";
import { useState } from "react";
import { hookUrl } from "@/components/hooks/search-params";
import { ReviewBody, SaveButton } from "@/components/review/review-parts";
import { usePreviewedSave } from "@/components/review/use-previewed-save";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { Button } from "@/components/ui/button";
import { useRouter } from "@/components/ui/link";
import { StartingPoints } from "@/components/ui/starting-points";
import { Text } from "@/components/ui/text";
import { TEMPLATES } from "@/lib/templates";
import { NewHookFields } from "./new-hook-fields";
import { useNewHook, type NewHookDraft } from "./use-new-hook";

const ICONS = {
  blank: PencilLine,
  "reset-reply": MessageSquareReply,
  "audit-log": ScrollText,
  "failed-send-webhook": Webhook,
  "bootstrap-file": FilePlus,
};

export function NewHookView() {
  const live = useNewHook();
  // Once its folder is written the name is taken, which the form must not say while the editor opens.
  const [submitted, setSubmitted] = useState<NewHookDraft | null>(null);
  const draft = submitted ?? live;

  return (
    <>
      <Breadcrumb>New</Breadcrumb>
      <h1 className="page-title">New hook</h1>
      <fieldset disabled={submitted !== null} className="min-w-0 space-y-4">
        <StartingPoints
          choices={TEMPLATES}
          icons={ICONS}
          value={draft.hook.template}
          onChange={draft.setTemplate}
        />
        <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
          <NewHookFields draft={draft} />
          <section
            aria-label="Review files"
            className="card flex flex-col gap-2.5 p-4 lg:sticky lg:top-5 lg:max-h-[max(32rem,100dvh-17rem)]"
          >
            <h2 className="font-semibold">Review files</h2>
            {draft.blocked ? (
              <>
                <p className="text-muted">
                  <Text>{`${draft.blocked} Its files are shown here before anything is written.`}</Text>
                </p>
                <Button variant="primary" disabled className="self-end">
                  Create
                </Button>
              </>
            ) : (
              <Review draft={draft} onSubmit={setSubmitted} />
            )}
          </section>
        </div>
      </fieldset>
    </>
  );
}

function Review({
  draft,
  onSubmit,
}: {
  draft: NewHookDraft;
  onSubmit: (draft: NewHookDraft | null) => void;
}) {
  const router = useRouter();
  const review = usePreviewedSave({
    intent: { kind: "new-hook", ...draft.hook },
    onSaved: () => router.replace(hookUrl(draft.id, { agent: draft.hook.agent, tab: "edit" })),
    onNotSaved: () => onSubmit(null),
  });
  function save() {
    onSubmit(draft);
    review.save();
  }
  return (
    <>
      <ReviewBody review={review} />
      <div className="flex justify-end">
        <SaveButton review={{ ...review, save }} />
      </div>
    </>
  );
}
