import clsx from "clsx";
import type { ComponentProps } from "react";

export function Chip({ className, ...props }: ComponentProps<"code">) {
  return (
    <code
      className={clsx("inline-block max-w-full rounded-md bg-inset px-1.5 py-0.5 text-xs", className)}
      {...props}
    />
  );
}
