import clsx from "clsx";
import { Minus, Pencil, Plus } from "lucide-react";
import { BLOCK, Section } from "@/components/timeline/detail-parts";
import { Path } from "@/components/ui/text";
import type { ContextChange, TestResult, WrittenFile } from "@/lib/test-run";
import { formatBytes } from "@/lib/text";

const CHANGES = {
  added: { label: "Added", icon: Plus, className: "text-good" },
  changed: { label: "Changed", icon: Pencil, className: "text-accent" },
  removed: { label: "Removed", icon: Minus, className: "text-muted" },
};

const CHANGE_LIST = clsx(BLOCK, "grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1");
const CHANGE_ROW = "col-span-full grid grid-cols-subgrid items-start";

function ChangeLabel({ change }: Pick<ContextChange, "change">) {
  const { label, icon: Icon, className } = CHANGES[change];
  return (
    <span className={clsx("flex items-center gap-1 whitespace-nowrap", className)}>
      <Icon size={12} />
      {label}
    </span>
  );
}

export function ConsoleOutput({
  output: { chunks, cut },
  title = "Console output",
}: Pick<TestResult, "output"> & { title?: string }) {
  if (chunks.length === 0) return null;
  return (
    <Section title={title}>
      {/* It scrolls, so the keyboard must reach it. */}
      <div role="group" aria-label={title} tabIndex={0} className={clsx(BLOCK, "max-h-64 overflow-y-auto")}>
        {chunks.map(({ stream, text }, index) => (
          <div key={index} className="flex items-start gap-3">
            <pre
              className={clsx("min-w-0 flex-1 whitespace-pre-wrap", stream === "stderr" && "text-warning")}
            >
              {text}
            </pre>
            {stream === "stderr" && <span className="text-muted select-none">stderr</span>}
          </div>
        ))}
      </div>
      {cut && <p className="text-xs text-muted">It printed more than is kept.</p>}
    </Section>
  );
}

export function ContextChanges({ changes }: { changes: ContextChange[] }) {
  if (changes.length === 0) return null;
  return (
    <Section title="Changes to the context">
      <ul className={CHANGE_LIST}>
        {changes.map(({ path, change, before, after }) => (
          <li key={path} className={CHANGE_ROW}>
            <ChangeLabel change={change} />{" "}
            <code>
              <span className="font-medium">{path}</span>{" "}
              {before && <del className="text-muted">{before}</del>}{" "}
              {after && <ins className="no-underline">{after}</ins>}
            </code>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function WrittenFiles({ workspace: { kind, path, files, partial } }: Pick<TestResult, "workspace">) {
  if (files.length === 0 && !partial) return null;
  return (
    <Section title="Files written">
      <ul className={clsx(CHANGE_LIST, "empty:hidden")}>
        {files.map((file) => (
          <li key={file.path} className={CHANGE_ROW}>
            <ChangeLabel change={file.change} /> <FileContents file={file} isOnly={files.length === 1} />
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">
        {kind === "scratch" ? (
          "In the scratch folder, which is now gone"
        ) : (
          <>
            In <Path file={path} />
          </>
        )}
        .{partial && " The folder is too large to compare whole, so there may be more."}
      </p>
    </Section>
  );
}

function FileContents({ file: { path, bytes, text }, isOnly }: { file: WrittenFile; isOnly: boolean }) {
  const name = (
    <>
      <code>{path}</code>{" "}
      {bytes !== null && <span className="whitespace-nowrap text-muted">{formatBytes(bytes)}</span>}
    </>
  );
  if (!text) return <span>{name}</span>;
  return (
    <details open={isOnly}>
      <summary className="cursor-pointer">{name}</summary>
      <pre className="mt-1 border-l pl-2.5 whitespace-pre-wrap text-muted">{text}</pre>
    </details>
  );
}
