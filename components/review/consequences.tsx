import { useHookName } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { Chip } from "@/components/ui/chip";
import { useFirstFew } from "@/components/ui/first-few";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import type { ChangePreview } from "@/lib/change";
import { count } from "@/lib/text";

export function Consequences({ preview }: { preview: ChangePreview }) {
  const { starts, stops, restart, warnings } = preview;
  // A warning names what may keep the change from having its effect.
  const will = warnings.length > 0 ? "would" : "will";
  const replaced = new Set(starts.filter((name) => stops.includes(name)));
  const listedName = useHookName();
  const named = (ids: string[]) => ids.map((id) => preview.names?.[id] ?? listedName(id));
  const calm = [
    starts.length + stops.length === 0 && "No hook starts or stops.",
    restart === "none" && "No restart is needed.",
  ].filter(Boolean);
  return (
    <div className="space-y-1.5 text-[13px] leading-5">
      <Moved verb={`${will} start`} names={named(starts.filter((id) => !replaced.has(id)))} />
      <Moved verb={`${will} stop`} names={named(stops.filter((id) => !replaced.has(id)))} />
      <Moved verb={`${will} run from another folder`} names={named([...replaced])} />
      {calm.length > 0 && <p className="text-muted">{calm.join(" ")}</p>}
      <Remarks preview={preview} />
    </div>
  );
}

function Moved({ verb, names }: { verb: string; names: string[] }) {
  const [shown, more] = useFirstFew(names, { limit: 8 });
  if (names.length === 0) return null;
  return (
    <p className="flex max-h-[25dvh] flex-wrap items-center gap-1.5 overflow-y-auto">
      <strong className="font-semibold">
        {count(names.length, "hook")} {verb}
      </strong>
      {shown.map((name, index) => (
        <Chip key={index}>{name}</Chip>
      ))}
      {more}
    </p>
  );
}

/** What is still worth saying once the change is saved. */
export function Remarks({
  preview: { restart, warnings, notes },
}: {
  preview: Pick<ChangePreview, "restart" | "warnings" | "notes">;
}) {
  const words = useProgram().restart;
  const cautions = words && (restart === "needed" || restart === "automatic") ? [words[restart]] : [];
  const asides = words && restart === "reload" ? [words.reload] : [];
  return (
    <div className="space-y-1.5 text-[13px] leading-5 empty:hidden">
      {[...cautions, ...warnings].map((warning) => (
        <p key={warning} className="flex gap-1.5 text-warning">
          <ToneIcon tone="warning" className="mt-0.75 in-data-sonner-toast:hidden" />
          <span>
            <Text>{warning}</Text>
          </span>
        </p>
      ))}
      {[...asides, ...notes].map((note) => (
        <p key={note} className="text-muted">
          <Text>{note}</Text>
        </p>
      ))}
    </div>
  );
}
