import { keepPreviousData, useIsMutating, useQuery } from "@tanstack/react-query";
import { FileDiff, GitMerge, Lock } from "lucide-react";
import { useStatus, useTRPC } from "@/components/api/client";
import { PatternsForm } from "@/components/openclaw/bootstrap/patterns-form";
import { BootFiles } from "@/components/openclaw/bundled/boot-files";
import { CommandLog } from "@/components/openclaw/bundled/command-log";
import { MemoryBrowser } from "@/components/openclaw/bundled/memory-browser";
import { MemoryForm } from "@/components/openclaw/bundled/memory-form";
import { ReviewPanel } from "@/components/review/review-panel";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { Banner } from "@/components/ui/banner";
import { Button } from "@/components/ui/button";
import { Pending } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { PATTERN_OPTIONS } from "@/lib/bootstrap";
import { MEMORY_OPTIONS } from "@/lib/bundled";
import type { Hook } from "@/lib/hook";
import type { HookSettings } from "@/lib/settings";
import { listOf } from "@/lib/text";
import { EnvironmentCard } from "./environment-card";
import { OptionsCard } from "./options-card";
import { useDraft } from "./use-draft";
import { variablesOutOfReach } from "./variable-rows";

const FORM_KEYS: Partial<Record<string, readonly string[]>> = {
  "bootstrap-extra-files": PATTERN_OPTIONS,
  "session-memory": MEMORY_OPTIONS,
};

const named = (keys: string[]) => listOf(keys.map((key) => `\`${key}\``));

interface SettingsTabProps {
  hook: Hook;
  agent: string | undefined;
}

export function SettingsTab({ hook, agent }: SettingsTabProps) {
  const { data, error, refetch } = useQuery(
    useTRPC().settings.hook.queryOptions({ id: hook.id, agent }, { placeholderData: keepPreviousData }),
  );
  // A read that fails later leaves the forms up, with what was typed in them.
  if (data) return <SettingsForms hook={hook} agent={agent} settings={data} />;
  return <Pending what="the settings" error={error} retry={refetch} className="card" />;
}

function SettingsForms({ hook, agent, settings }: SettingsTabProps & { settings: HookSettings }) {
  const { form, variables } = settings;
  const readOnly = useStatus()?.readOnly;
  // The end of a save clears the draft, so nothing can be typed during one.
  const saving = useIsMutating({ mutationKey: useTRPC().changes.save.mutationKey() }) > 0;
  const outOfReach = variablesOutOfReach(hook.problems);
  const draft = useDraft(settings.options, outOfReach);
  const { options, setOption, merged, overtaken } = draft;
  useUnsavedGuard(draft.dirty);

  return (
    <div className="space-y-3">
      {readOnly && (
        <Banner tone="off" icon={Lock} title="These settings cannot be changed here">
          <Text>{readOnly}</Text>
        </Banner>
      )}
      {form === "command-logger" && <CommandLog />}
      {/* These heed read-only themselves, and leave their previews usable. */}
      <fieldset key={draft.generation} disabled={saving} className="min-w-0 empty:hidden">
        {form === "bootstrap-extra-files" && <PatternsForm options={options} setOption={setOption} />}
        {form === "session-memory" && (
          <MemoryForm options={options} setOption={setOption} setFault={draft.setFault} />
        )}
        {form === "boot-md" && <BootFiles drafts={draft.change.bootFiles} onDraft={draft.setBootFile} />}
      </fieldset>
      {form === "session-memory" && <MemoryBrowser />}
      <fieldset
        key={`free-form ${draft.generation}`}
        disabled={saving || Boolean(readOnly)}
        className="min-w-0 space-y-3"
      >
        <OptionsCard draft={draft} formKeys={FORM_KEYS[form ?? ""] ?? []} />
        <EnvironmentCard variables={variables} outOfReach={outOfReach} draft={draft} />
      </fieldset>
      {draft.dirty ? (
        <ReviewPanel
          intent={{ kind: "settings", id: hook.id, agent, ...draft.change }}
          blocked={draft.blocked}
          onSaved={draft.reset}
          onDiscard={draft.reset}
        >
          {merged.length > 0 && (
            <Banner tone="expected" icon={GitMerge} title="Both changes are kept">
              <Text>{`${named(merged)} changed in the file while you were editing, and your edits are merged with that.`}</Text>
            </Banner>
          )}
          {overtaken.length > 0 && (
            <Banner tone="warning" icon={FileDiff} title="Saving overwrites another change">
              <Text>{`${named(overtaken)} changed in the file while you were editing. Save to use yours, or discard to keep the file’s.`}</Text>
            </Banner>
          )}
        </ReviewPanel>
      ) : (
        <div className="card flex items-center justify-between gap-3 px-4 py-3">
          <p className="text-[13px] text-muted">
            Edits are shown here for review before anything is written.
          </p>
          <Button disabled>Save</Button>
        </div>
      )}
    </div>
  );
}
