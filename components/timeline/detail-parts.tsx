import { Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { useHookName, useReport } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { Link } from "@/components/ui/link";
import type { Run } from "@/lib/timeline";

export const BLOCK = "rounded-lg bg-inset p-2.5 text-xs leading-5";

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="space-y-2">
      <div className="flex items-center justify-between gap-3">
        <h3 className="font-semibold">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

export const UNKNOWN_HOOK = "Unknown hook";

/** A link to the hook's page, while it has one. */
export function HookName({ hook: id, plugin }: Pick<Run, "hook" | "plugin">) {
  const hook = useReport().data?.hooks.find((hook) => hook.id === id);
  const nameOf = useHookName();
  const name = id === null ? UNKNOWN_HOOK : nameOf(id);
  const title = plugin ? `${name}, of the plugin ${plugin}` : name;
  return (
    <span title={title} className="flex min-w-0 items-center gap-1.5">
      <span aria-hidden className="w-5 shrink-0 overflow-hidden text-center whitespace-nowrap text-muted">
        {hook?.emoji ?? <Webhook size={14} className="mx-auto" />}
      </span>
      {hook ? (
        <Link
          href={hookUrl(hook.id)}
          prefetch={false}
          className="truncate py-0.5 underline-offset-2 hover:text-accent hover:underline"
        >
          {name}
        </Link>
      ) : (
        <span className={id === null ? "truncate py-0.5 text-muted" : "truncate py-0.5"}>{name}</span>
      )}
    </span>
  );
}
