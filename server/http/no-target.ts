import type { ServerResponse } from "node:http";
import type { TargetSummary } from "@/lib/status";
import { withTarget } from "@/lib/target-url";
import { escapeHtml, paragraph, sendPlainPage } from "./plain-page";

/** Stands apart from the console's own pages, since each of those shows a target. */
export function sendNoTarget(
  response: ServerResponse,
  { status, reason }: { status: number; reason: string },
  targets: Omit<TargetSummary, "attention">[],
): void {
  const links = targets.map(
    ({ key, label, detail }) =>
      `<li><a href="${escapeHtml(withTarget("/hooks", key))}">${escapeHtml(label)} · ${escapeHtml(detail)}</a></li>`,
  );
  const others =
    links.length > 0
      ? `<h2>Open another</h2><ul>${links.join("")}</ul>`
      : paragraph("Start Hookscope again in another folder.");
  sendPlainPage(response, status, "This target cannot be shown", paragraph(reason) + others);
}
