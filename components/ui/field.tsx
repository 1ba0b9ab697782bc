import clsx from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";
import { Text } from "./text";

const CONTROL =
  "w-full min-w-0 rounded-lg border bg-card px-2.5 text-ink -outline-offset-1 placeholder:text-muted disabled:cursor-not-allowed disabled:opacity-60 aria-invalid:border-bad aria-invalid:outline-bad";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return (
    <input autoComplete="off" spellCheck={false} className={clsx(CONTROL, "h-8", className)} {...props} />
  );
}

export function Select({ className, ...props }: ComponentProps<"select">) {
  return <select className={clsx(CONTROL, "select h-8 pr-7", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea
      autoComplete="off"
      spellCheck={false}
      className={clsx(CONTROL, "block py-1.5 font-mono text-[13px] leading-5", className)}
      {...props}
    />
  );
}

interface FieldProps {
  label: ReactNode;
  hint?: string;
  /** Takes the hint's place. */
  error?: string | null;
  className?: string;
  /** Spread the argument on the control, to tie it to its label and its hint. */
  children: (control: { id: string; "aria-describedby"?: string; "aria-invalid": boolean }) => ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const remark = error ?? hint;
  return (
    <div className={clsx("min-w-0 space-y-1", className)}>
      <label htmlFor={id} className="block text-xs font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": remark && `${id}-remark`, "aria-invalid": Boolean(error) })}
      {remark && (
        <p id={`${id}-remark`} className={clsx("text-xs", error ? "text-bad" : "text-muted")}>
          <Text>{remark}</Text>
        </p>
      )}
    </div>
  );
}
