import { SeverityIcon } from "@/components/problems/problem-list";
import { Text } from "@/components/ui/text";
import type { Problem } from "@/lib/problem";

/** The worst problem in one line, since the list of them may be out of sight below the editor. */
export function DraftStatus({ problems, isChecked }: { problems: Problem[]; isChecked: boolean }) {
  const [worst, ...others] = problems.filter(({ severity }) => severity !== "info");
  return (
    <div
      role="status"
      className="flex min-w-0 flex-1 items-center gap-1.5 text-muted max-sm:order-last max-sm:basis-full"
    >
      {!isChecked ? (
        "Not checked"
      ) : worst ? (
        <>
          <SeverityIcon severity={worst.severity} />
          <span className="truncate text-ink">
            <Text>{worst.summary}</Text>
          </span>
          {others.length > 0 && <span className="shrink-0">and {others.length} more</span>}
        </>
      ) : (
        "No problems"
      )}
    </div>
  );
}
