import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { Text } from "@/components/ui/text";
import type { RestartWay } from "@/lib/gateway";

const WHAT_HAPPENS: Record<RestartWay, string> = {
  rpc: "It waits for work in progress, and its channels are offline until it is back. Only a gateway that runs as a service gets a new process; one that was started by hand must be stopped and started by hand to import its helper files again.",
  command:
    "The gateway cannot be asked, so this runs `openclaw gateway restart`, which starts or restarts its service. Its channels are offline until it is back.",
};

export function RestartConfirm({ onYes, onNo }: { onYes: (way: RestartWay) => void; onNo: () => void }) {
  const { data, error } = useQuery(useTRPC().gateway.restartState.queryOptions());
  const offer = data?.offer ?? (error && { unavailable: error.message });
  if (!offer) return null;
  if ("way" in offer) {
    return (
      <Confirm
        title="Restart the gateway?"
        yes="Restart"
        no="Cancel"
        onNo={onNo}
        onYes={() => onYes(offer.way)}
      >
        <Text>{WHAT_HAPPENS[offer.way]}</Text>
      </Confirm>
    );
  }
  return (
    <Modal placement="center" onClose={onNo}>
      <ModalTitle className="text-base font-semibold">It cannot be restarted from here</ModalTitle>
      <p className="mt-1 text-muted">
        <Text>{offer.unavailable}</Text>
      </p>
      <div className="mt-4 flex justify-end">
        <Button onClick={onNo}>Close</Button>
      </div>
    </Modal>
  );
}
