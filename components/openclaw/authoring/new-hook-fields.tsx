import { useReport } from "@/components/api/client";
import { Field, Input, Select } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import { Toggle } from "@/components/ui/toggle";
import { ToneIcon } from "@/components/ui/tone";
import { SYSTEMS } from "@/lib/new-hook";
import { TEMPLATES } from "@/lib/templates";
import { CheckChip, toggled } from "@/components/ui/check-chip";
import { EventPicker } from "./event-picker";
import type { NewHookDraft } from "./use-new-hook";

const SYSTEM_LABELS = { darwin: "macOS", linux: "Linux", win32: "Windows" };

const REQUIREMENTS = [
  { field: "bins", label: "Programs", placeholder: "git, jq" },
  { field: "env", label: "Variables", placeholder: "API_KEY" },
  { field: "config", label: "Config paths", placeholder: "browser.enabled" },
] as const;

export function NewHookFields({ draft }: { draft: NewHookDraft }) {
  const { fields, hook, set, faultOf, clash } = draft;
  const preset = TEMPLATES[hook.template];
  return (
    <div className="card divide-y *:space-y-3 *:p-4">
      <div>
        <div className="grid grid-cols-[minmax(0,1fr)_4.5rem] gap-3">
          <Field label="Name" hint="Also the name of its folder." error={faultOf("name")}>
            {(control) => (
              <Input
                {...control}
                autoCapitalize="off"
                placeholder="my-hook"
                maxLength={200}
                className="font-mono text-[13px]"
                value={fields.name}
                onChange={(event) => set({ name: event.target.value })}
              />
            )}
          </Field>
          <Field label="Emoji" error={faultOf("emoji")}>
            {(control) => (
              <Input
                {...control}
                maxLength={32}
                className="text-center"
                value={fields.emoji ?? preset.emoji}
                onChange={(event) => set({ emoji: event.target.value })}
              />
            )}
          </Field>
        </div>
        <div role="status" className="flex gap-1.5 text-xs text-warning empty:hidden">
          {clash && (
            <>
              <ToneIcon tone="warning" className="mt-px" />
              <span className="min-w-0">
                <Text>{clash}</Text>
              </span>
            </>
          )}
        </div>
        <Field label="Description" error={faultOf("description")}>
          {(control) => (
            <Input
              {...control}
              value={fields.description ?? preset.summary}
              onChange={(event) => set({ description: event.target.value })}
            />
          )}
        </Field>
        <PlaceField draft={draft} />
      </div>
      <div>
        <EventPicker value={hook.events} onChange={(events) => set({ events })} />
      </div>
      <Requirements draft={draft} />
      <div>
        <label className="flex items-center justify-between gap-3">
          <span className="text-xs font-medium">Switch on once created</span>
          <Toggle checked={fields.on} onCheckedChange={(on) => set({ on })} />
        </label>
      </div>
    </div>
  );
}

function PlaceField({ draft: { hook, setWorkspace } }: { draft: NewHookDraft }) {
  const agents = useReport().data?.agents ?? [];
  return (
    <Field label="Place">
      {(control) => (
        <Select
          {...control}
          value={hook.agent ?? ""}
          onChange={(event) => setWorkspace(event.target.value || null)}
        >
          <option value="">Managed, for all agents</option>
          {agents.map(({ id, hooksLoad }) => (
            <option key={id} value={id}>
              {`Workspace of ${id}${hooksLoad ? "" : " (the gateway loads no hooks from it)"}`}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}

function Requirements({ draft: { fields, hook, set, faultOf } }: { draft: NewHookDraft }) {
  const own = TEMPLATES[hook.template].env.map((name) => ` The template adds \`${name}\`.`);
  return (
    <div role="group" aria-label="Requirements">
      <p className="text-xs text-muted">
        <strong className="font-medium text-ink">Requirements.</strong>{" "}
        <Text>{`The hook loads only where all are met.${own.join("")}`}</Text>
      </p>
      <div className="grid gap-3 sm:grid-cols-3">
        {REQUIREMENTS.map(({ field, label, placeholder }) => (
          <Field key={field} label={label} error={faultOf(field)}>
            {(control) => (
              <Input
                {...control}
                placeholder={placeholder}
                className="font-mono text-xs"
                value={fields[field]}
                onChange={(event) => set({ [field]: event.target.value })}
              />
            )}
          </Field>
        ))}
      </div>
      <div role="group" aria-label="Only on" className="flex flex-wrap items-center gap-1.5">
        <span className="mr-1 text-xs font-medium">Only on</span>
        {SYSTEMS.map((os) => (
          <CheckChip
            key={os}
            checked={fields.os.includes(os)}
            onChange={() => set({ os: toggled(fields.os, os) })}
          >
            {SYSTEM_LABELS[os]}
          </CheckChip>
        ))}
      </div>
    </div>
  );
}
