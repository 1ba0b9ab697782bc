import clsx from "clsx";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useReport } from "@/components/api/client";
import { useStream } from "@/components/api/live";
import { PaletteButton } from "@/components/palette/palette-button";
import { useProgram, type NavEntry } from "@/components/programs/program-ui";
import { Link } from "@/components/ui/link";
import { attentionCount } from "@/lib/hook-list";
import { TargetCard } from "./target-card";

/** A column on wide screens and a top bar on narrow ones. */
export function Sidebar() {
  const report = useReport().data;
  const troubled = report ? attentionCount(report) : 0;
  const live = useStream() === "live";
  const { nav, list } = useProgram();

  return (
    <header className="grid shrink-0 grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2 gap-y-2 border-b p-3 md:sticky md:top-0 md:flex md:h-dvh md:w-54 md:flex-col md:items-stretch md:gap-y-3 md:border-r md:border-b-0">
      <Link
        href="/hooks"
        className="flex items-center gap-2 rounded-lg px-1 text-[15px] font-bold md:px-2.5 md:py-1.5"
      >
        <span aria-hidden className="size-5.5 bg-[url(/icon.svg)] bg-contain" />
        Hookscope
      </Link>
      <TargetCard />
      <nav
        aria-label="Pages"
        // The five shared pages fill a phone's row. More are set in even rows.
        className={clsx(
          "col-span-3 row-start-2 whitespace-nowrap md:flex md:flex-col md:gap-1",
          nav.length > 0 ? "grid grid-cols-4" : "flex max-md:flex-wrap",
        )}
      >
        <NavLink href="/hooks" label="Hooks" below={list.below}>
          {troubled > 0 && (
            <span className="text-bad">
              {troubled}
              <span className="sr-only"> needing attention</span>
            </span>
          )}
        </NavLink>
        <NavLink href="/timeline" label="Timeline">
          {live && <span className="text-good max-[23rem]:sr-only">live</span>}
        </NavLink>
        <NavLink href="/events" label="Events" />
        {nav.map((entry) => (
          <NavLink key={entry.href} {...entry} />
        ))}
        <NavLink href="/changes" label="Changes" />
        <NavLink href="/settings" label="Settings" />
      </nav>
      <PaletteButton />
    </header>
  );
}

function NavLink({ href, label, below = [], children }: NavEntry & { children?: ReactNode }) {
  const path = usePathname();
  return (
    <Link
      href={href}
      aria-current={path.startsWith(href) || below.includes(path) ? "page" : undefined}
      className="flex items-center justify-center gap-1 md:justify-between rounded-lg px-1 md:px-2.5 py-1.5 text-muted hover:text-ink aria-[current]:bg-inset aria-[current]:font-semibold aria-[current]:text-ink max-md:flex-auto max-md:text-[13px] max-[23rem]:gap-0.5 max-[23rem]:text-xs"
    >
      {label} <span className="text-xs tabular-nums empty:hidden">{children}</span>
    </Link>
  );
}
