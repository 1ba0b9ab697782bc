import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";

/** The three things that can be asked of the server's job. Each is pending until the page shows its effect. */
export function usePackJob() {
  const { packs } = useTRPC();
  const queries = useQueryClient();
  const options = { onSettled: () => queries.invalidateQueries(packs.view.queryFilter()) };
  return {
    begin: useMutation(packs.begin.mutationOptions(options)),
    confirm: useMutation(packs.confirm.mutationOptions(options)),
    dismiss: useMutation(packs.dismiss.mutationOptions(options)),
  };
}
