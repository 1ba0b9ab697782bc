import clsx from "clsx";
import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { capitalize } from "@/lib/text";
import { Button } from "./button";
import { Text } from "./text";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  heading?: "h1" | "h2";
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  heading: Heading = "h2",
  action,
  children,
}: EmptyStateProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-2 px-4 py-16 text-center">
      <span className="mb-1 rounded-xl bg-inset p-3 text-muted">
        <Icon size={20} />
      </span>
      <Heading className="text-base font-semibold">{title}</Heading>
      <p className="text-pretty text-muted">{children}</p>
      {action && <div className="mt-2">{action}</div>}
    </div>
  );
}

interface ErrorStateProps {
  title: string;
  error: { message: string };
  retry: () => unknown;
}

export function ErrorState({ title, error, retry }: ErrorStateProps) {
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title={title}
        action={<Button onClick={() => retry()}>Try again</Button>}
      >
        <Text>{error.message}</Text>
      </EmptyState>
    </div>
  );
}

interface PendingProps extends Pick<ErrorStateProps, "retry"> {
  /** "the events" */
  what: string;
  error: ErrorStateProps["error"] | null;
  className?: string;
}

/** Stands in for a query that has no data: it is either on its way, or has failed. */
export function Pending({ what, error, retry, className }: PendingProps) {
  return error ? (
    <ErrorState title={`${capitalize(what)} could not be read`} error={error} retry={retry} />
  ) : (
    <Loading what={what} className={className} />
  );
}

export function Loading({ what, className }: { what: string; className?: string }) {
  return (
    <div role="status" className={clsx("space-y-4 p-4 motion-safe:animate-pulse", className)}>
      <span className="sr-only">Loading {what}</span>
      {["w-2/5", "w-4/5", "w-3/5", "w-2/3"].map((width) => (
        <div key={width} className={clsx("h-4 rounded bg-inset", width)} />
      ))}
    </div>
  );
}
