import clsx from "clsx";
import { useStatus } from "@/components/api/client";
import { Link } from "@/components/ui/link";
import { contextTree, describeOmission, type ContextField } from "@/lib/context-tree";
import { count } from "@/lib/text";
import type { TimelineEvent } from "@/lib/timeline";
import { BLOCK, Section } from "./detail-parts";

export function ContextView({ event }: { event: Pick<TimelineEvent, "context" | "omitted"> }) {
  const recordText = useStatus()?.recorder?.recordText;
  const { fields, omission } = contextTree(event);
  if (fields.length === 0) return null;
  return (
    <Section title="Context">
      <div className={clsx(BLOCK, "font-mono")}>
        <Fields fields={fields} />
      </div>
      {omission && <p className="text-xs text-muted">The context was too large to record whole.</p>}
      {Object.values(event.omitted).some(({ why }) => why === "text") && (
        <p className="text-xs text-muted">
          {recordText
            ? "Text was not being recorded then. It is now: see "
            : "Text is recorded only if you opt in, under "}
          <Link href="/settings" prefetch={false} className="link underline">
            Privacy in Settings
          </Link>
          .
        </p>
      )}
    </Section>
  );
}

function Fields({ fields }: { fields: ContextField[] }) {
  return (
    <div className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4">
      {fields.map((field) => (
        <FieldRow key={field.name} field={field} />
      ))}
    </div>
  );
}

function FieldRow({ field: { name, value, omission, fields } }: { field: ContextField }) {
  const remark = omission && <i className="font-sans text-muted">{describeOmission(omission, value)}</i>;
  if (fields.length === 0) {
    return (
      <p className="col-span-full grid grid-cols-subgrid">
        <span className="text-muted">{name}</span>{" "}
        <span>
          {JSON.stringify(value)} {remark}
        </span>
      </p>
    );
  }
  return (
    <details className="col-span-full">
      <summary className="cursor-pointer py-0.5 text-muted hover:text-ink">
        {name}{" "}
        <span className="text-ink">
          {Array.isArray(value) ? `[${count(value.length, "item")}]` : `{${count(fields.length, "field")}}`}
        </span>{" "}
        {remark}
      </summary>
      <div className="ml-0.75 border-l pl-3">
        <Fields fields={fields} />
      </div>
    </details>
  );
}
