/** An address of this console, for one target. Null stands for the default, which needs no naming. */
export function withTarget(href: string, target: string | null): string {
  if (target === null) return href;
  const url = new URL(href, "http://console");
  url.searchParams.set("target", target);
  return url.pathname + url.search + url.hash;
}
