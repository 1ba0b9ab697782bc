"use client";

import NextLink from "next/link";
import { useRouter as useNextRouter } from "next/navigation";
import { createContext, use, useMemo, type ComponentProps } from "react";
import { withTarget } from "@/lib/target-url";

/** The key that the page's address names. Null for the default target. It never changes within a page load. */
export const TargetContext = createContext<string | null>(null);

export const useTarget = () => use(TargetContext);

/** Next's link, within the same target. */
export function Link({ href, ...props }: Omit<ComponentProps<typeof NextLink>, "href"> & { href: string }) {
  return <NextLink href={withTarget(href, useTarget())} {...props} />;
}

/** Next's router, within the same target. */
export function useRouter() {
  const router = useNextRouter();
  const target = useTarget();
  return useMemo(
    () => ({
      push: (href: string) => router.push(withTarget(href, target)),
      replace: (href: string, options?: { scroll: boolean }) =>
        router.replace(withTarget(href, target), options),
    }),
    [router, target],
  );
}
