import { useQuery } from "@tanstack/react-query";
import { use, type ReactNode } from "react";
import { useReport, useTRPC } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { Link } from "@/components/ui/link";
import { HomeContext, Path } from "@/components/ui/text";
import type { Place } from "@/lib/problem";
import { ownFrames } from "@/lib/stack";
import { withTilde } from "@/lib/text";
import { BLOCK } from "./detail-parts";

interface ErrorViewProps {
  hook: string | null;
  error: string;
  stack?: string;
  /** Stands in for a stack. */
  place?: Place | null;
  /** Says whose error it is, where the surroundings do not. */
  caption?: string;
  /** For a page that shows the code itself. */
  renderPlace?: (place: Place) => ReactNode;
}

/** The error and the frames in the user's own code. The whole stack unfolds. */
export function ErrorView({ hook, error, stack, place, caption, renderPlace }: ErrorViewProps) {
  const home = use(HomeContext);
  const frames = stack ? ownFrames(stack) : [];
  return (
    <div className={BLOCK}>
      {caption && <p className="font-medium">{caption}</p>}
      <pre className="whitespace-pre-wrap text-bad">{error}</pre>
      {(frames.length === 0 && place ? [{ place }] : frames).map((frame, index) => (
        <p key={index} className="py-0.5 pl-4 font-mono text-muted">
          at {"name" in frame && frame.name}{" "}
          {renderPlace?.(frame.place) ?? <SourceLink hook={hook} place={frame.place} />}
        </p>
      ))}
      {stack && (
        <details>
          <summary className="w-fit cursor-pointer py-0.5 text-muted hover:text-ink">Whole stack</summary>
          <pre className="whitespace-pre-wrap text-muted">{withTilde(stack, home)}</pre>
        </details>
      )}
    </div>
  );
}

/** A place in the hook's handler, or in a script that it imports, opens there. Any other is only named. */
function SourceLink({ hook, place: { file, line } }: { hook: string | null; place: Place }) {
  const listed = useReport().data?.hooks.some(({ id }) => id === hook) ?? false;
  const { data: files, isLoading } = useQuery(
    useTRPC().hooks.files.queryOptions({ id: hook ?? "" }, { enabled: listed }),
  );
  const short = <Path file={file.split(/[\\/]/).slice(-2).join("/")} line={line} />;
  // Most places turn out to be links, so the text does not jump when the answer comes.
  if (isLoading) return short;
  const isHandler = file === files?.handler?.path || file === files?.handler?.realPath;
  if (hook === null || !(isHandler || files?.helpers.includes(file))) return <Path file={file} line={line} />;
  return (
    <Link
      href={hookUrl(hook, { tab: "handler", file: isHandler ? null : file, line })}
      prefetch={false}
      title={file}
      className="link underline decoration-accent/40"
    >
      {short}
    </Link>
  );
}
