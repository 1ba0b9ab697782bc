import { FileDiff, Lock, Package, RefreshCw } from "lucide-react";
import { useState } from "react";
import { useStatus } from "@/components/api/client";
import { FixButton } from "@/components/problems/fix-button";
import { Banner } from "@/components/ui/banner";
import { Button, buttonClass } from "@/components/ui/button";
import { Text } from "@/components/ui/text";
import type { FileRole, OpenedFile, OpenedHook } from "@/lib/editor";
import type { Hook } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import { fileName } from "@/lib/text";
import type { Drafts } from "./use-drafts";

const ACTIONS = "mt-2 mb-1 flex flex-wrap gap-2";

/** The gateway holds other code than the files, and a reload or a restart would mend that. */
export const isLag = ({ fix }: Problem) => fix !== undefined && "gateway" in fix;

export function OwnerNotice({ hook, opened }: { hook: Hook; opened: OpenedHook }) {
  if (opened.locked) {
    return (
      <Banner tone="off" icon={Lock} title="Read-only">
        <Text>{opened.locked}</Text> {hook.can.copy && "Edit a copy instead."}
      </Banner>
    );
  }
  return (
    opened.pack !== null && (
      <Banner tone="warning" icon={Package} title="From a pack">
        <Text>{`An update of \`${opened.pack}\` overwrites edits to these files.`}</Text>
      </Banner>
    )
  );
}

/** Where nothing shows what the gateway holds, a save is reason enough to offer the reload. */
export function ReloadOffer({ hook, saves }: { hook: Hook; saves: number }) {
  const isConnected = useStatus()?.connection.state === "connected";
  const [reloadedAt, setReloadedAt] = useState(0);
  const lag = hook.problems.find(isLag);
  const isUnseen = isConnected && saves > reloadedAt && ["will-load", "unknown"].includes(hook.verdict);
  if (!lag && !isUnseen) return null;

  const fix = lag?.fix ?? { label: "Reload hooks", gateway: "reload" };
  return (
    <Banner tone="expected" icon={RefreshCw} title={lag ? "Not live yet" : "Saved"}>
      <Text>{lag?.message ?? "The gateway keeps the code that it loaded until its hooks are reloaded."}</Text>
      <div className={ACTIONS} onClick={() => setReloadedAt(saves)}>
        <FixButton fix={fix} className={buttonClass("primary")} />
      </div>
    </Banner>
  );
}

export function DiskNotice({ role, file, drafts }: { role: FileRole; file: OpenedFile; drafts: Drafts }) {
  const draft = drafts.files[role];
  if (!draft || draft.base === file.text) return null;
  const found = drafts.check?.diverged[role];
  return (
    <div role="alert">
      <Banner tone="warning" icon={FileDiff} title={`${fileName(file.path)} has changed on disk`}>
        {found &&
          ("merged" in found
            ? "The change is clear of yours, so saving keeps both."
            : `It clashes with your edit at its line ${found.clashLine}. If you keep yours, the review shows what is lost.`)}
        <div className={ACTIONS}>
          {found && "merged" in found ? (
            <Button disabled={drafts.isChecking} onClick={() => drafts.rebase(role, found.merged)}>
              Merge it in
            </Button>
          ) : (
            <Button onClick={() => drafts.rebase(role, draft.text)}>Keep mine</Button>
          )}
          <Button onClick={() => drafts.drop(role)}>Use the file on disk</Button>
        </div>
      </Banner>
    </div>
  );
}
