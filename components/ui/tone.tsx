import clsx from "clsx";
import { Check, Circle, CircleDashed, TriangleAlert, X, type LucideIcon } from "lucide-react";
import type { Tone } from "@/lib/hook";

export const TONE_TEXT: Record<Tone, string> = {
  good: "text-good",
  expected: "text-accent",
  warning: "text-warning",
  bad: "text-bad",
  off: "text-muted",
};

const ICONS: Record<Tone, LucideIcon> = {
  good: Check,
  expected: CircleDashed,
  warning: TriangleAlert,
  bad: X,
  off: Circle,
};

/** Each tone has a shape of its own, so that colour is never the only sign. */
export function ToneIcon({ tone, className }: { tone: Tone; className?: string }) {
  const Icon = ICONS[tone];
  return <Icon size={14} strokeWidth={2.75} className={clsx(TONE_TEXT[tone], className)} />;
}

export function Dot({ tone }: { tone: Tone }) {
  const fill = tone === "good" ? "bg-current" : "border-2 border-current";
  return <span className={clsx("inline-block size-2 shrink-0 rounded-full", fill, TONE_TEXT[tone])} />;
}
