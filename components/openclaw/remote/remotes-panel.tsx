"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Panel } from "@/components/ui/panel";
import { Text } from "@/components/ui/text";
import type { RemoteSummary } from "@/lib/remote";
import { withTarget } from "@/lib/target-url";
import { AddRemoteForm } from "./add-remote-form";

export function RemotesPanel() {
  const status = useStatus();
  const { data: remotes = [], refetch } = useQuery(useTRPC().remotes.list.queryOptions());
  const obstacle = status?.demo ? "The demo connects to no gateway, so none can be added." : status?.readOnly;
  return (
    <div id="remote-gateways" className="scroll-mt-4">
      <Panel title="Remote gateways">
        <p className="text-muted">
          A gateway on another machine joins the switcher, with its verdicts, switches and timeline. Its
          secret is kept in a file that only you can read, and is never shown again.
        </p>
        {remotes.length > 0 && (
          <ul className="divide-y rounded-lg border">
            {remotes.map((remote) => (
              <Row
                key={remote.key}
                remote={remote}
                canRemove={!obstacle}
                onRemoved={() =>
                  remote.key === status?.key ? location.assign(withTarget("/settings", null)) : void refetch()
                }
              />
            ))}
          </ul>
        )}
        {obstacle ? (
          <p className="text-xs text-muted">
            <Text>{obstacle}</Text>
          </p>
        ) : (
          <AddRemoteForm />
        )}
      </Panel>
    </div>
  );
}

interface RowProps {
  remote: RemoteSummary;
  canRemove: boolean;
  onRemoved: () => void;
}

function Row({ remote: { key, name, url, note }, canRemove, onRemoved }: RowProps) {
  const [isAsking, setAsking] = useState(false);
  const remove = useMutation(useTRPC().remotes.remove.mutationOptions({ onSuccess: onRemoved }));
  function confirm() {
    setAsking(false);
    remove.mutate({ name });
  }
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 flex-1">
        {/* Another target is another page load. */}
        <a href={withTarget("/hooks", key)} className="link font-medium">
          {name}
        </a>
        <p className="text-xs wrap-anywhere text-muted">{[url, note].filter(Boolean).join(" · ")}</p>
        <p role="alert" className="text-xs text-bad empty:hidden">
          {remove.error && <Text>{remove.error.message}</Text>}
        </p>
      </div>
      {canRemove && (
        <Button aria-label={`Remove ${name}`} disabled={remove.isPending} onClick={() => setAsking(true)}>
          Remove
        </Button>
      )}
      {isAsking && (
        <Confirm
          title={`Remove ${name}?`}
          yes="Remove"
          no="Keep"
          onYes={confirm}
          onNo={() => setAsking(false)}
        >
          Its secret and device key are deleted from this machine. The gateway is left as it is, and the
          events recorded so far are kept.
        </Confirm>
      )}
    </li>
  );
}
