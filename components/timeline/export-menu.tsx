import { useState } from "react";
import { useTarget } from "@/components/ui/link";
import { withTarget } from "@/lib/target-url";
import { exportUrl, type TimelineFilter } from "@/lib/timeline";
import { CloseMenu, Menu, MENU_ITEM } from "@/components/ui/menu";
import { withSpan, type Span } from "./search-params";

const FORMATS = [
  { format: "jsonl", label: "JSONL", note: "for scripts" },
  { format: "csv", label: "CSV", note: "for spreadsheets" },
] as const;

interface ExportMenuProps {
  filter: TimelineFilter;
  span: Span | null;
}

export function ExportMenu(props: ExportMenuProps) {
  return (
    <Menu name="Export">
      <Downloads {...props} />
    </Menu>
  );
}

function Downloads({ filter, span }: ExportMenuProps) {
  const [openedAt] = useState(Date.now);
  const target = useTarget();
  return (
    <>
      {FORMATS.map(({ format, label, note }, index) => (
        <CloseMenu key={format} asChild>
          <a
            download
            href={withTarget(exportUrl(format, withSpan(filter, span, openedAt)), target)}
            // Radix passes over links when it moves the focus in.
            ref={index === 0 ? focus : undefined}
            className={MENU_ITEM}
          >
            {label} <span className="text-xs text-muted">{note}</span>
          </a>
        </CloseMenu>
      ))}
      <p className="mt-1 border-t px-2 pt-2 pb-1 text-xs text-muted">Every event that matches the filters</p>
    </>
  );
}

const focus = (element: HTMLElement | null) => element?.focus({ preventScroll: true });
