import clsx from "clsx";
import { ArrowDown, ArrowUp, X, type LucideIcon } from "lucide-react";
import { useId, type KeyboardEvent } from "react";
import { Text } from "@/components/ui/text";
import type { PatternPreview } from "@/lib/bootstrap";
import { count } from "@/lib/text";
import { FileList } from "./file-list";
import { PatternInput } from "./pattern-input";

const FILES_IN_VIEW = 8;

interface PatternRowProps {
  text: string;
  agent: string | undefined;
  matches: PatternPreview | undefined;
  autoFocus: boolean;
  onText: (text: string) => void;
  /** Absent at that end of the list. */
  onUp?: () => void;
  onDown?: () => void;
  onRemove: () => void;
}

function summarize({ matches, loading }: PatternPreview): string {
  if (matches === 0) return "Matches nothing";
  if (loading === matches) return count(matches, "file");
  const matched = `${matches.toLocaleString("en")} ${matches === 1 ? "match" : "matches"}`;
  return `${matched}, ${loading === 0 ? "none" : loading.toLocaleString("en")} will load`;
}

export function PatternRow({
  text,
  agent,
  matches,
  autoFocus,
  onText,
  onUp,
  onDown,
  onRemove,
}: PatternRowProps) {
  const id = useId();
  const name = text.trim() || "the empty row";
  const addsNothing = matches?.loading === 0;
  const isStale = matches !== undefined && matches.pattern !== text.trim();

  function moveByKey(event: KeyboardEvent) {
    if (!event.altKey || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    (event.key === "ArrowUp" ? onUp : onDown)?.();
  }

  return (
    <li aria-busy={isStale} className="group">
      <div
        onKeyDown={moveByKey}
        className={clsx(
          "relative flex flex-wrap items-center rounded-lg border -outline-offset-1 outline-accent has-[input:focus]:outline-2",
          addsNothing && "border-warning",
        )}
      >
        <PatternInput
          value={text}
          agent={agent}
          onText={onText}
          autoFocus={autoFocus}
          aria-describedby={id}
          aria-keyshortcuts="Alt+ArrowUp Alt+ArrowDown"
        />
        <div className="flex items-center pr-1 pl-2.5 max-sm:w-full">
          <span
            id={id}
            aria-live="polite"
            className={clsx("mr-auto pr-1.5 text-xs", addsNothing ? "text-warning" : "text-muted")}
          >
            {matches && summarize(matches)}
          </span>
          <IconButton icon={ArrowUp} name={`Move ${name} up`} onClick={onUp} />
          <IconButton icon={ArrowDown} name={`Move ${name} down`} onClick={onDown} />
          <IconButton icon={X} name={`Remove ${name}`} onClick={onRemove} />
        </div>
      </div>
      <div className="min-h-7 pt-1 pl-2.5">{matches && <Matches {...matches} />}</div>
    </li>
  );
}

function Matches({ matches, files, remark }: PatternPreview) {
  const rest = files.slice(FILES_IN_VIEW);
  const unlisted = matches > files.length && (
    <p className="py-0.5 text-xs leading-5 text-muted">
      {count(matches - files.length, "more file")} not listed
    </p>
  );
  return (
    <>
      <FileList files={files.slice(0, FILES_IN_VIEW)} />
      {rest.length === 0 ? (
        unlisted
      ) : (
        <details>
          <summary className="w-fit cursor-pointer rounded-xs py-0.5 text-xs leading-5 text-muted">
            {count(matches - FILES_IN_VIEW, "more file")}
          </summary>
          <FileList files={rest} />
          {unlisted}
        </details>
      )}
      {remark && (
        <p className="group-has-aria-expanded:invisible py-0.5 text-xs leading-5 text-muted">
          <Text>{remark}</Text>
        </p>
      )}
    </>
  );
}

/** With nothing to do it stays focusable, so that a row moved to the end keeps the focus. */
function IconButton({ icon: Icon, name, onClick }: { icon: LucideIcon; name: string; onClick?: () => void }) {
  return (
    <button
      type="button"
      aria-disabled={!onClick}
      onClick={onClick}
      className="grid size-7 place-items-center rounded-md text-muted -outline-offset-2 hover:bg-inset hover:text-ink disabled:opacity-30 aria-disabled:pointer-events-none aria-disabled:opacity-30"
    >
      <Icon size={14} />
      <span className="sr-only">{name}</span>
    </button>
  );
}
