import clsx from "clsx";
import { Fragment, useState } from "react";
import { useFirstFew } from "@/components/ui/first-few";
import { Path } from "@/components/ui/text";
import type { DiffLine, FileDiff } from "@/lib/change";
import { formatBytes } from "@/lib/text";

const LINES: Record<DiffLine["kind"], { sign: string; surface?: string }> = {
  context: { sign: " " },
  added: { sign: "+", surface: "bg-good/12" },
  removed: { sign: "-", surface: "bg-bad/10" },
};

export function DiffView({ diffs }: { diffs: FileDiff[] }) {
  return (
    <div className="space-y-3 empty:hidden">
      {diffs
        .filter(({ folded }) => !folded)
        .map(({ file, action, hunks }) => (
          <figure key={file}>
            <figcaption className="mb-1 text-xs text-muted">
              <Path file={file} /> {action !== "edited" && `(${action})`}
            </figcaption>
            <Hunks hunks={hunks} />
          </figure>
        ))}
      {diffs.map((diff) => diff.folded && <FoldedFile key={diff.file} {...diff} {...diff.folded} />)}
    </div>
  );
}

function FoldedFile({ file, action, hunks, bytes }: FileDiff & { bytes: number }) {
  const [open, setOpen] = useState(false);
  const caption = (
    <>
      <Path file={file} /> ({action}, {formatBytes(bytes)})
    </>
  );
  if (hunks.length === 0) return <p className="pl-3 text-xs text-muted not-last:mb-1">{caption}</p>;
  return (
    <details className="not-last:mb-1" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="cursor-pointer rounded-xs text-xs text-muted -outline-offset-2 hover:text-ink">
        {caption}
      </summary>
      {open && <Hunks hunks={hunks} />}
    </details>
  );
}

function Hunks({ hunks }: Pick<FileDiff, "hunks">) {
  const lines = hunks.flatMap((hunk) => hunk.map((line, index) => ({ line, opensHunk: index === 0 })));
  const [shown, more] = useFirstFew(lines, { limit: 150 });
  return (
    <>
      <div className="overflow-hidden rounded-lg bg-inset py-1 font-mono text-xs leading-5.5">
        {shown.map(({ line, opensHunk }, index) => (
          <Fragment key={index}>
            {opensHunk && index > 0 && <hr className="my-1 border-dashed border-edge/60" />}
            <Line {...line} />
          </Fragment>
        ))}
      </div>
      {more}
    </>
  );
}

function Line({ kind, number, text }: DiffLine) {
  const { sign, surface } = LINES[kind];
  return (
    <div className={clsx("grid grid-cols-[2.75rem_1.25rem_minmax(0,1fr)] pr-3", surface)}>
      <span className={clsx("pr-2 text-right whitespace-nowrap select-none", !surface && "text-muted")}>
        {number}
      </span>
      <span className="select-none">{sign}</span>
      <code className="whitespace-pre-wrap [tab-size:2]">{text}</code>
    </div>
  );
}
