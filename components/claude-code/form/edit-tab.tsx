import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { Pending } from "@/components/ui/states";
import type { Hook } from "@/lib/hook";
import { HookEditor } from "./hook-editor";

export function EditTab({ hook: { id } }: { hook: Hook }) {
  const { data, error, refetch } = useQuery(useTRPC().claudeCode.form.open.queryOptions({ id }));
  // A read that fails later leaves the form up, with what was typed in it.
  if (data) return <HookEditor key={id} id={id} stored={data} />;
  return <Pending what="the hook" error={error} retry={refetch} className="card" />;
}
