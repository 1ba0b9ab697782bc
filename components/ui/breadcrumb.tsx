import { Link } from "./link";

/** The way back to the hooks, from a page below them. */
export function Breadcrumb({ href = "/hooks", children }: { href?: string; children: string }) {
  return (
    <nav aria-label="Breadcrumb" className="-mb-1 text-xs text-muted">
      <Link href={href} className="link">
        Hooks
      </Link>{" "}
      / {children}
    </nav>
  );
}
