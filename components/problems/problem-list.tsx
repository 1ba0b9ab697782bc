import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { useFirstFew } from "@/components/ui/first-few";
import { Path, Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import {
  isProgramFix,
  tabOf,
  type Fix,
  type FixTab,
  type Place,
  type Problem,
  type Severity,
} from "@/lib/problem";
import { FixButton } from "./fix-button";

const SEVERITY_LABELS: Record<Severity, string> = { error: "Error", warning: "Warning", info: "Note" };

export function SeverityIcon({ severity }: { severity: Severity }) {
  return (
    <span role="img" aria-label={SEVERITY_LABELS[severity]} className="flex h-5 items-center">
      {severity === "info" ? (
        <Info size={14} className="text-muted" />
      ) : (
        <ToneIcon tone={severity === "error" ? "bad" : "warning"} />
      )}
    </span>
  );
}

interface ProblemListProps {
  label: string;
  problems: Problem[];
  renderPlace?: (place: Place) => ReactNode;
  /** For the problems of one hook, some of which lead to a tab of its page. */
  openTab?: (tab: FixTab) => void;
  /** A fix that would only open this tab is left out. */
  currentTab?: string;
}

export function ProblemList({
  label,
  problems,
  renderPlace = (place) => <Path {...place} />,
  openTab,
  currentTab,
}: ProblemListProps) {
  const [shown, more] = useFirstFew(problems, { limit: 5 });
  if (problems.length === 0) return null;
  function isOffered(fix: Fix) {
    if ("intent" in fix || isProgramFix(fix)) return true;
    const { tab, variable } = tabOf(fix);
    return openTab !== undefined && (variable !== undefined || tab !== currentTab);
  }
  return (
    <section aria-label={label} className="card">
      <ul className="divide-y">
        {shown.map((problem, index) => (
          <li key={index} className="flex gap-2.5 px-4 py-3">
            <SeverityIcon severity={problem.severity} />
            <div className="min-w-0 flex-1 space-y-0.5">
              <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                <p className="font-semibold">
                  <Text>{problem.summary}</Text>
                </p>
                {problem.place && <p className="text-muted">{renderPlace(problem.place)}</p>}
              </div>
              <p className="text-[13px] leading-5 whitespace-pre-line text-muted">
                <Text>{problem.message}</Text>
              </p>
              {problem.fix && isOffered(problem.fix) && (
                <FixButton fix={problem.fix} openTab={openTab} className={`${buttonClass()} mt-1.5`} />
              )}
              {problem.dismissal && <FixButton fix={problem.dismissal} className={`${buttonClass()} ml-2`} />}
            </div>
          </li>
        ))}
      </ul>
      {more && <p className="border-t py-2 pl-10">{more}</p>}
    </section>
  );
}
