import { Text } from "@/components/ui/text";
import type { ChangePreview } from "@/lib/change";

export function Remarks({ preview: { warnings, notes } }: { preview: ChangePreview }) {
  return (
    <div className="space-y-1 text-[13px] leading-5 empty:hidden">
      {warnings.map((warning) => (
        <p key={warning} className="text-warning">
          <Text>{warning}</Text>
        </p>
      ))}
      {notes.map((note) => (
        <p key={note} className="text-muted">
          <Text>{note}</Text>
        </p>
      ))}
    </div>
  );
}
