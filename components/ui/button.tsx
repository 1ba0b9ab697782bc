import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type Variant = "plain" | "primary";

export function buttonClass(variant: Variant = "plain") {
  return clsx(
    "inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-lg border px-3 font-medium whitespace-nowrap disabled:cursor-not-allowed disabled:opacity-50",
    variant === "primary"
      ? "border-accent bg-accent text-on-accent hover:brightness-110"
      : "bg-card hover:bg-inset aria-pressed:border-accent/60 aria-pressed:bg-accent/8 aria-pressed:text-accent",
  );
}

export function Button({ variant, className, ...props }: ComponentProps<"button"> & { variant?: Variant }) {
  return <button type="button" className={clsx(buttonClass(variant), className)} {...props} />;
}

/** Small buttons side by side, of which one is pressed. */
export function ButtonGroup({ label, className, ...props }: ComponentProps<"div"> & { label: string }) {
  return (
    <div
      role="group"
      aria-label={label}
      className={clsx("flex gap-1.5 text-xs *:h-7 *:px-2.5", className)}
      {...props}
    />
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: ComponentProps<"button"> & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="flex size-8 shrink-0 items-center justify-center rounded-lg text-muted enabled:hover:bg-inset enabled:hover:text-ink disabled:opacity-50"
      {...props}
    >
      <Icon size={15} />
    </button>
  );
}
