import { useMutation } from "@tanstack/react-query";
import { useMemo, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useRefresh, useTRPC } from "@/components/api/client";
import { ProgramControlContext, type ProgramControl } from "@/components/programs/control";
import { Confirm } from "@/components/ui/confirm";
import { Text } from "@/components/ui/text";

/** One toast tells of a request from start to end. Each update must undo what the last one set. */
const TOAST = { id: "gateway", description: undefined, duration: 10_000 };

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
      onSuccess({ isDeferred }) {
        const news = isDeferred ? "will restart when its work in progress ends" : "is restarting";
        toast.success(`The gateway ${news}`, TOAST);
      },
    }),
  );

  const isBusy = isReloading || restart.isPending;
  const control = useMemo<ProgramControl>(
    () => ({ isBusy, perform: (fix) => (fix.gateway === "reload" ? reload() : setConfirming(true)) }),
    [isBusy, reload],
  );
  return (
    <ProgramControlContext value={control}>
      {children}
      {isConfirming && (
        <Confirm
          title="Restart the gateway?"
          yes="Restart"
          no="Cancel"
          onNo={() => setConfirming(false)}
          onYes={() => {
            setConfirming(false);
            restart.mutate();
          }}
        >
          It waits for work in progress, and its channels are offline until it is back. Only a gateway that
          runs as a service gets a new process; one that was started by hand must be stopped and started by
          hand to import its helper files again.
        </Confirm>
      )}
    </ProgramControlContext>
  );
}
