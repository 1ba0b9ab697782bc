import { Lock } from "lucide-react";
import { Switch } from "radix-ui";

export function Toggle(props: Switch.SwitchProps) {
  return (
    <Switch.Root
      className="relative block h-5 w-9 shrink-0 rounded-full bg-edge/60 p-0.5 after:absolute after:-inset-2.5 disabled:cursor-not-allowed disabled:opacity-45 aria-checked:bg-accent motion-safe:transition-colors"
      {...props}
    >
      <Switch.Thumb className="block size-4 rounded-full bg-[white] shadow-sm data-[state=checked]:translate-x-4 motion-safe:transition-transform" />
    </Switch.Root>
  );
}

/** `locked` says why it cannot be switched. That is its accessible description as well as its tooltip. */
export function LockableToggle({ locked, ...props }: Switch.SwitchProps & { locked?: string | null }) {
  const title = locked?.replaceAll("`", "");
  return (
    <span title={title} className="relative flex shrink-0 items-center gap-1.5">
      {title && <Lock size={12} className="text-muted" />}
      <Toggle title={title} disabled={title !== undefined} {...props} />
    </span>
  );
}
