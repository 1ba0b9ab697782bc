import clsx from "clsx";
import { useEffect, type CSSProperties } from "react";
import { SeverityIcon } from "@/components/problems/problem-list";
import { Text } from "@/components/ui/text";
import type { SourceFile } from "@/lib/hook";
import type { Problem, Severity } from "@/lib/problem";

const MARKS: Record<Severity, string> = {
  error: "border-bad bg-bad/4",
  warning: "border-warning bg-warning/4",
  info: "border-edge",
};

export function revealChosenLine() {
  document.querySelector("[aria-current=location]")?.scrollIntoView({ block: "center" });
}

type Lines = Record<"from" | "to", number>;

const isWithin = (line: number, { from, to }: Lines) => line >= from && line <= to;

interface SourceViewProps {
  file: SourceFile & { realPath?: string };
  problems: Problem[];
  /** The line to mark and scroll to. */
  line: number | null;
  /** The lines that the page is about. */
  span?: Lines;
  /** The lines to show, where that is not all. */
  only?: Lines;
}

export function SourceView({ file, problems, line, span, only }: SourceViewProps) {
  useEffect(revealChosenLine, [line]);
  const here = problems.filter(({ place }) => place && [file.path, file.realPath].includes(place.file));
  return (
    <ol aria-label="Source" className="py-2 text-[12.5px] leading-5.5">
      {file.lines.map((tokens, index) => {
        const number = index + 1;
        if (only && !isWithin(number, only)) return null;
        const chosen = number === line;
        const onLine = here.filter((problem) => problem.place?.line === number);
        const mark = onLine[0]
          ? MARKS[onLine[0].severity]
          : chosen || (span && isWithin(number, span))
            ? "border-accent bg-accent/4"
            : "border-[transparent]";
        return (
          <li
            key={number}
            aria-current={chosen ? "location" : undefined}
            className={clsx("grid grid-cols-[3.25rem_minmax(0,1fr)] border-l-2 pr-4", mark)}
          >
            <span
              className={clsx(
                "pr-4 text-right font-mono whitespace-nowrap select-none",
                chosen ? "font-bold" : "text-muted",
              )}
            >
              {number}
            </span>
            <code className="whitespace-pre-wrap [tab-size:2]">
              {tokens.map(({ text, light, dark }, index) => (
                <span
                  key={index}
                  className="token"
                  style={{ "--light": light, "--dark": dark } as CSSProperties}
                >
                  {text}
                </span>
              ))}
            </code>
            {onLine.map((problem, index) => (
              <p
                key={index}
                className="col-start-2 mt-1 mb-2 flex gap-2 rounded-lg border bg-card px-2.5 py-1.5 leading-5 select-none"
              >
                <SeverityIcon severity={problem.severity} />
                <span>
                  <Text>{problem.message}</Text>
                </span>
              </p>
            ))}
          </li>
        );
      })}
    </ol>
  );
}
