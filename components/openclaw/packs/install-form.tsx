import { useState, type SyntheticEvent } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { usePackJob } from "./use-pack-job";

const HINT =
  "Such as `~/code/my-hooks`, `~/my-hooks.tgz` or `@acme/hooks@1.2.0`. You see what it holds before anything is installed.";

export function InstallForm({ unavailable, isBusy }: { unavailable: string | null; isBusy: boolean }) {
  const [source, setSource] = useState("");
  const { begin } = usePackJob();
  const isReady = source.trim() !== "" && !unavailable && !isBusy && !begin.isPending;

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (isReady) begin.mutate({ verb: "install", source });
  }

  return (
    <form aria-label="Install a pack" onSubmit={submit} className="card p-4">
      <Field label="Folder, archive or npm package" hint={unavailable ?? HINT} error={begin.error?.message}>
        {(control) => (
          <div className="flex gap-2">
            <Input
              {...control}
              value={source}
              placeholder="~/my-hooks or @scope/hooks"
              maxLength={1000}
              disabled={unavailable !== null}
              onChange={(event) => setSource(event.target.value)}
              className="font-mono text-[13px]"
            />
            <Button type="submit" disabled={!isReady}>
              Review
            </Button>
          </div>
        )}
      </Field>
    </form>
  );
}
