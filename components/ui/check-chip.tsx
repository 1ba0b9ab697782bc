import type { ComponentProps } from "react";

/** `values` with `value` added, or taken out if it is there. */
export function toggled<Value>(values: Value[], value: Value): Value[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}

export function CheckChip({ children, title, ...input }: ComponentProps<"input">) {
  return (
    <label
      title={title}
      className="flex h-7 cursor-pointer items-center gap-1.5 rounded-md border px-2 text-xs hover:bg-inset has-checked:border-accent/60 has-checked:bg-accent/8 has-disabled:cursor-not-allowed"
    >
      <input type="checkbox" className="accent-accent" {...input} />
      {children}
    </label>
  );
}
