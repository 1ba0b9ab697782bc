import { ArrowUpRight } from "lucide-react";
import { type ReactNode } from "react";
import { Text } from "@/components/ui/text";
import type { Listing } from "@/lib/gateway";

/** Requests that a busy gateway holds up are dropped when outdated, or they would use up the browser's connections. */
export const ASKS_GATEWAY = { trpc: { abortOnUnmount: true } };

export function Note({ children }: { children: string }) {
  return (
    <p className="px-4 py-2.5 text-[13px] text-muted">
      <Text>{children}</Text>
    </p>
  );
}

interface GapProps {
  listing: Listing<unknown> | undefined;
  error?: { message: string } | null;
  empty: string;
}

/** Why a list is short or empty. A failure stays within its own panel. */
export function Gap({ listing, error, empty }: GapProps) {
  const words =
    error?.message ?? (listing ? (listing.gap ?? (listing.rows.length === 0 && empty)) : "Loading…");
  return words && <Note>{words}</Note>;
}

export function OutsideLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <a
      href={href}
      target="_blank"
      rel="noreferrer"
      className="link inline-flex items-center gap-0.5 text-[13px]"
    >
      {children}
      <ArrowUpRight size={13} />
    </a>
  );
}
