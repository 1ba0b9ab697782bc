import { useMutation, useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { useMemo, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useRefresh, useStatus, useTRPC } from "@/components/api/client";
import { ProgramControlContext, type ProgramControl } from "@/components/programs/control";
import { useRouter } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { isRestarting } from "@/lib/gateway";
import { RestartConfirm } from "./restart-confirm";

/** One toast tells of a request from start to end. Each update must undo what the last one set. */
const TOAST = { id: "gateway", description: undefined, action: undefined, duration: 10_000 };

function telling(underWay: string, failed: string) {
  return {
    onMutate: () => void toast.loading(underWay, TOAST),
    onError({ message }: { message: string }) {
      toast.error(failed, { ...TOAST, description: <Text>{message}</Text>, duration: Infinity });
    },
  };
}

/** Above the pages, since the button that starts a request is gone once the request has worked. */
export function GatewayControlProvider({ children }: { children: ReactNode }) {
  const { gateway } = useTRPC();
  const refresh = useRefresh();
  const router = useRouter();
  const isOnGatewayPage = usePathname() === "/gateway";
  const [isConfirming, setConfirming] = useState(false);
  const { mutate: reload, isPending: isReloading } = useMutation(
    gateway.reloadHooks.mutationOptions({
      ...telling("Reloading hooks…", "Not reloaded"),
      onSuccess() {
        void refresh();
        toast.success("The gateway has reloaded its hooks", TOAST);
      },
    }),
  );
  const restart = useMutation(
    gateway.restart.mutationOptions({
      ...telling("Asking the gateway to restart…", "Not restarted"),
      onSuccess() {
        if (isOnGatewayPage) return void toast.dismiss(TOAST.id);
        const action = { label: "Follow it", onClick: () => router.push("/gateway") };
        toast.success("The restart is under way", { ...TOAST, action });
      },
    }),
  );

  const isDown = useStatus()?.connection.state === "down";
  const progress = useQuery(gateway.restartState.queryOptions(undefined, { enabled: isDown })).data?.progress;
  const isAway = isDown && isRestarting(progress);
  const isBusy = isReloading || restart.isPending;
  const control = useMemo<ProgramControl>(
    () => ({ isBusy, isAway, perform: (fix) => (fix.gateway === "reload" ? reload() : setConfirming(true)) }),
    [isBusy, isAway, reload],
  );
  return (
    <ProgramControlContext value={control}>
      {children}
      {isConfirming && (
        <RestartConfirm
          onNo={() => setConfirming(false)}
          onYes={(way) => {
            setConfirming(false);
            restart.mutate({ way });
          }}
        />
      )}
    </ProgramControlContext>
  );
}
