import { Link } from "./link";

interface BreadcrumbProps {
  href?: string;
  list?: string;
  children: string;
}

/** The way back to a list, from a page below it. */
export function Breadcrumb({ href = "/hooks", list = "Hooks", children }: BreadcrumbProps) {
  return (
    <nav aria-label="Breadcrumb" className="-mb-1 text-xs text-muted">
      <Link href={href} className="link">
        {list}
      </Link>{" "}
      / {children}
    </nav>
  );
}
