import { FolderX } from "lucide-react";
import { ReviewButton } from "@/components/review/review-button";
import { Banner } from "@/components/ui/banner";
import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { Path, Text } from "@/components/ui/text";
import { SOURCE_LABELS, type Pack } from "@/lib/packs";
import { listOf } from "@/lib/text";
import { PackHooks } from "./pack-hooks";
import { usePackJob } from "./use-pack-job";

interface PackRowProps {
  pack: Pack;
  unavailable: string | null;
  isBusy: boolean;
}

export function PackRow({ pack, unavailable, isBusy }: PackRowProps) {
  const { id, version, source, state, kept } = pack;
  const { begin } = usePackJob();
  const isUpdate = source?.kind === "npm" && state === "installed";
  const verb = isUpdate ? "Update" : "Reinstall";

  return (
    <article aria-label={id} className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-32">
          <h2 className="font-semibold">
            {id} {version && <Chip className="font-normal">{version}</Chip>}
            {state === "removed" && <span className="ml-2 text-xs font-normal text-muted">Removed</span>}
          </h2>
          {source && (
            <p className="text-xs leading-5 text-muted">
              {SOURCE_LABELS[source.kind]} · <Path file={source.text} />
            </p>
          )}
        </div>
        {source && !kept && (
          <Button
            aria-label={`${verb} ${id}`}
            disabled={unavailable !== null || isBusy}
            title={unavailable?.replaceAll("`", "")}
            onClick={() =>
              begin.mutate(isUpdate ? { verb: "update", id } : { verb: "install", source: source.text })
            }
          >
            {verb}
          </Button>
        )}
        {state !== "removed" && !kept && (
          <ReviewButton
            aria-label={`Remove ${id}`}
            intent={{ kind: "pack-remove", id }}
            {...(isBusy && { disabled: true })}
          >
            Remove
          </ReviewButton>
        )}
      </div>
      {begin.error && (
        <p role="alert" className="text-xs text-bad">
          <Text>{begin.error.message}</Text>
        </p>
      )}
      <PackState pack={pack} />
    </article>
  );
}

function PackState({ pack }: { pack: Pack }) {
  const { state, dir, hooks, kept } = pack;
  const names = listOf(hooks.map(({ name }) => `\`${name}\``)) || "every hook";
  if (state === "missing") {
    return (
      <Banner tone="warning" icon={FolderX} title="Its folder is gone">
        <Text>{`\`${dir}\` is missing, but OpenClaw's record still selects ${names}. A gateway that had loaded the pack refuses every reload until you remove or reinstall it.`}</Text>
      </Banner>
    );
  }
  const remark =
    state === "removed"
      ? `Only OpenClaw's record is left, which no command deletes. It goes on selecting ${names}, which the config keeps off. A record also makes discovery an allowlist, unless you have an extra folder.`
      : kept;
  return (
    <>
      {state === "installed" && <PackHooks pack={pack} />}
      {remark && (
        <p className="text-xs leading-5 text-muted">
          <Text>{remark}</Text>
        </p>
      )}
    </>
  );
}
