import { useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { Text } from "@/components/ui/text";

/** Options for a mutation that may delete events, which every page's figures are made from. */
export function useHistoryChange(done: string) {
  const queries = useQueryClient();
  return {
    async onSuccess() {
      await queries.invalidateQueries();
      toast.success(done);
    },
    onError({ message }: { message: string }) {
      toast.error("Not changed", { description: <Text>{message}</Text>, duration: Infinity });
    },
  };
}
