import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { ProblemList } from "@/components/problems/problem-list";
import { ReviewPanel } from "@/components/review/review-panel";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { useDebounced } from "@/components/ui/browser";
import { useRouter } from "@/components/ui/link";
import { Loading } from "@/components/ui/states";
import { isEditableScope } from "@/lib/claude-code/handlers";
import { readForm, type FormEdits, type OpenedHook } from "@/lib/claude-code/hook-form";
import type { IntentOf } from "@/lib/intent";
import { FormLayout, NothingToReview, useIsSaving } from "./form-layout";
import { HandlerFields } from "./handler-fields";
import { ScopeField } from "./scope-field";
import { EventField, MatcherField } from "./trigger-fields";

const PAUSE_MS = 250;

type SaveHook = IntentOf<"save-hook">;

/** The form of one hook. With no `id`, it creates one. */
export function HookEditor({ id, stored }: { id?: string; stored: OpenedHook }) {
  const [edits, setEdits] = useState<FormEdits>({});
  const [landing, setLanding] = useState(false);
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const router = useRouter();

  const form = readForm(stored, edits);
  const { scope, event, matcher, handler, dirty, blocked } = form;
  const edit = (change: FormEdits) => setEdits((old) => ({ ...old, ...change }));
  // Still held while landing, as the page would otherwise drop a hook whose id has changed.
  useUnsavedGuard(dirty || landing);

  const intent: SaveHook | undefined =
    dirty && !blocked && isEditableScope(scope)
      ? { kind: "save-hook", id, scope, event, matcher, handler }
      : undefined;

  async function land(saved: SaveHook) {
    setLanding(true);
    const next = await client.claudeCode.form.find.query(saved).catch(() => null);
    if (next !== id) {
      router.replace(next === null ? "/hooks" : hookUrl(next));
      return;
    }
    await queries.refetchQueries(trpc.claudeCode.form.open.queryFilter({ id }));
    setEdits({});
    setLanding(false);
  }

  const fields = (
    <>
      <div>
        <EventField form={form} edit={edit} />
        {form.takesMatcher && <MatcherField form={form} edit={edit} />}
      </div>
      <HandlerFields form={form} edit={edit} />
      <div>
        <ScopeField
          value={scope}
          moves={id !== undefined && scope !== stored.scope}
          onChange={(scope) => edit({ scope })}
        />
      </div>
    </>
  );

  return (
    <FormLayout locked={stored.locked} fields={fields}>
      {landing ? (
        <Loading what="the saved hook" className="card" />
      ) : intent ? (
        <>
          <DraftProblems intent={intent} />
          <ReviewPanel intent={intent} onSaved={() => void land(intent)} onDiscard={() => setEdits({})} />
        </>
      ) : (
        <NothingToReview verb="Save">
          {`${blocked ?? ""} The change is shown here before anything is written.`}
        </NothingToReview>
      )}
    </FormLayout>
  );
}

/** What the hook's card would say after saving. A refusal is left for the review to show. */
function DraftProblems({ intent }: { intent: SaveHook }) {
  const settled = useDebounced(JSON.stringify(intent), PAUSE_MS);
  const { data } = useQuery(
    useTRPC().claudeCode.form.check.queryOptions(JSON.parse(settled) as SaveHook, {
      placeholderData: keepPreviousData,
      gcTime: 0,
      enabled: !useIsSaving(),
    }),
  );
  return (
    <div aria-live="polite" className="empty:hidden">
      <ProblemList label="Problems after saving" problems={data ?? []} renderPlace={() => null} />
    </div>
  );
}
