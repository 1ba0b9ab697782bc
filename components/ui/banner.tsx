import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT } from "./tone";

const SURFACES = {
  expected: "border-accent/25 bg-accent/5",
  warning: "border-warning/30 bg-warning/5",
  bad: "border-bad/30 bg-bad/5",
  off: "bg-card",
};

interface BannerProps {
  tone: keyof typeof SURFACES;
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Banner({ tone, icon: Icon, title, action, children }: BannerProps) {
  return (
    <div
      role={tone === "bad" ? "alert" : "note"}
      className={clsx("flex gap-2.5 rounded-lg border px-3 py-2 text-[13px] leading-5", SURFACES[tone])}
    >
      <Icon size={15} className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1">
        <strong className="font-semibold">{title}.</strong> {children}
      </div>
      {action}
    </div>
  );
}
