import { useIsMutating } from "@tanstack/react-query";
import { useState } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { EnvironmentCard } from "@/components/openclaw/settings/environment-card";
import { SecretInput } from "@/components/openclaw/settings/secret-input";
import { useDraft } from "@/components/openclaw/settings/use-draft";
import { PLACES, type Owner } from "@/components/openclaw/settings/variable-rows";
import { ReviewPanel } from "@/components/review/review-panel";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import type { Skill, SkillDetail } from "@/lib/skills";
import { useSkillAgent } from "./skill-parts";

type Settings = NonNullable<SkillDetail["settings"]>;

const SKILL: Owner = {
  noun: "skill",
  places: {
    ...PLACES,
    entry: {
      label: "The skill’s entry",
      hint: "Set during agent runs that have this skill. It needs no restart.",
    },
  },
};

const HOW_IT_ARRIVES =
  "The entry’s variables are put in the gateway’s `process.env` for the length of each agent run that has this skill, so that run’s other skills and tools see them too. They never replace a variable that the gateway has, and do not reach a sandbox.";

export function SkillEnvironment({ skill, settings }: { skill: Skill; settings: Settings }) {
  const agent = useSkillAgent();
  const readOnly = useStatus()?.readOnly;
  // The end of a save clears the draft, so nothing can be typed during one.
  const saving = useIsMutating({ mutationKey: useTRPC().changes.save.mutationKey() }) > 0;
  const draft = useDraft({}, [], SKILL);
  const [apiKey, setApiKey] = useState<string | null>("");
  const dirty = draft.dirty || apiKey !== "";
  useUnsavedGuard(dirty);

  function reset() {
    draft.reset();
    setApiKey("");
  }
  const change = { variables: draft.change.variables, apiKey: apiKey === "" ? undefined : apiKey };

  return (
    <div tabIndex={-1} className="space-y-3 outline-none">
      <fieldset key={draft.generation} disabled={saving || Boolean(readOnly)} className="min-w-0">
        <EnvironmentCard variables={settings.variables} outOfReach={[]} draft={draft}>
          <p className="text-[13px] text-muted">
            <Text>{HOW_IT_ARRIVES}</Text>
          </p>
          <ApiKey settings={settings} typed={apiKey} onChange={setApiKey} />
        </EnvironmentCard>
      </fieldset>
      {dirty && (
        <ReviewPanel
          intent={{ kind: "skill-settings", id: skill.id, agent, ...change }}
          blocked={draft.blocked}
          onSaved={reset}
          onDiscard={reset}
        />
      )}
    </div>
  );
}

interface ApiKeyProps {
  settings: Settings;
  /** Null removes the stored key, and an empty text keeps it. */
  typed: string | null;
  onChange: (typed: string | null) => void;
}

function ApiKey({ settings: { primaryEnv, apiKey }, typed, onChange }: ApiKeyProps) {
  if (!primaryEnv && !apiKey) return null;
  const stored = apiKey?.reference ? `Stored as ${apiKey.reference}` : "Stored, and never shown";
  const hint = primaryEnv
    ? `The entry’s \`apiKey\`, which the skill gets as \`${primaryEnv}\`.`
    : "The skill names no `primaryEnv`, so it never gets this.";
  return (
    <div className="flex items-start gap-2">
      <div className="min-w-0 flex-1">
        <Field label="API key" hint={hint}>
          {(field) => (
            <SecretInput
              {...field}
              disabled={typed === null || !primaryEnv}
              placeholder={
                typed === null ? "Will be removed" : apiKey ? stored : "Text, or a ${VAR} reference"
              }
              value={typed ?? ""}
              onChange={({ target }) => onChange(target.value)}
            />
          )}
        </Field>
      </div>
      {apiKey && (
        <Button className="mt-5" onClick={() => onChange(typed === null ? "" : null)}>
          {typed === null ? "Keep" : "Remove"} <span className="sr-only">the API key</span>
        </Button>
      )}
    </div>
  );
}
