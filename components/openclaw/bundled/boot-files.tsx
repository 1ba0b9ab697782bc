import { useQuery } from "@tanstack/react-query";
import { FileDiff, GitMerge, Lock } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { Banner } from "@/components/ui/banner";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Pending } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import { MAX_BOOT_BYTES, type BootFile } from "@/lib/bundled";
import { mergeLines } from "@/lib/merge";
import { MASK } from "@/lib/settings";
import { listOf } from "@/lib/text";
import { Panel } from "@/components/ui/panel";

type OnDraft = (agent: string, text: string | undefined) => void;

export function BootFiles({ drafts, onDraft }: { drafts: Record<string, string>; onDraft: OnDraft }) {
  const { data: files, error, refetch } = useQuery(useTRPC().bundled.bootFiles.queryOptions());
  const draftOf = new Map(Object.entries(drafts));
  return (
    <Panel title="BOOT.md">
      <p className="text-[13px] text-muted">
        Each time the gateway starts with this hook on, the agent follows these instructions in a temporary
        session, which costs a model run. Its reply goes to no one, so ask it to send a message if you want
        one. A blank or missing file is skipped. Saving does not run it.
      </p>
      {files ? (
        files.map((boot) => (
          <BootEditor key={boot.agent} boot={boot} draft={draftOf.get(boot.agent)} onDraft={onDraft} />
        ))
      ) : (
        <Pending what="the BOOT.md files" error={error} retry={refetch} />
      )}
    </Panel>
  );
}

function BootEditor({
  boot,
  draft,
  onDraft,
}: {
  boot: BootFile;
  draft: string | undefined;
  onDraft: OnDraft;
}) {
  const { agent, sharedWith, file, text: stored, locked } = boot;
  const readOnly = Boolean(useStatus()?.readOnly);
  const text = draft ?? stored;

  const outside = useOutsideChange(boot, draft, onDraft);

  const isTooLarge = new Blob([text]).size > MAX_BOOT_BYTES;
  return (
    <div className="space-y-2 border-t pt-3">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h3 className="font-medium">{listOf([agent, ...sharedWith])}</h3>
        <span className="min-w-0 text-muted">
          <Path file={file} />
        </span>
      </div>
      {locked && (
        <Banner tone="warning" icon={Lock} title="This file cannot be edited">
          <Text>{locked}</Text>
        </Banner>
      )}
      {outside === "merged" && (
        <Banner tone="expected" icon={GitMerge} title="Both changes are kept">
          This file changed while you were editing, and your edits are merged with that.
        </Banner>
      )}
      {outside === "clashes" && (
        <Banner tone="warning" icon={FileDiff} title="This file changed on disk while you were editing">
          What you typed is kept, and saving it replaces the new text.
          <details className="mt-1">
            <summary className="link w-fit cursor-pointer">Show the file as it is now</summary>
            <pre className="my-2 text-xs leading-5 whitespace-pre-wrap">
              {stored || "(Empty or removed.)"}
            </pre>
            <Button onClick={() => onDraft(agent, undefined)}>Drop my edits</Button>
          </details>
        </Banner>
      )}
      {(!locked || draft !== undefined) && (
        <Field
          label={<span className="sr-only">BOOT.md of {agent}</span>}
          hint={hintFor(boot, text, readOnly)}
          error={isTooLarge ? "This is over 256 KiB, too large to save here. Shorten it." : null}
        >
          {(control) => (
            <Textarea
              {...control}
              value={text}
              readOnly={readOnly}
              placeholder={
                readOnly ? undefined : "Such as: Check the calendar, and message me if anything is due today."
              }
              onChange={({ target: { value } }) => onDraft(agent, value === stored ? undefined : value)}
              rows={6}
              className="field-sizing-content min-h-24 enabled:max-h-96"
            />
          )}
        </Field>
      )}
    </div>
  );
}

/** Merges into the draft what the file gains meanwhile, and says how that went. */
function useOutsideChange(
  { agent, text: stored, locked }: BootFile,
  draft: string | undefined,
  onDraft: OnDraft,
) {
  const [base, setBase] = useState<{ text: string; merged?: string }>({ text: stored });
  const isEdited = draft !== undefined && draft !== stored;
  if (!isEdited && (base.text !== stored || base.merged !== undefined)) setBase({ text: stored });

  const isBehind = isEdited && !locked && base.text !== stored;
  const merged = isBehind ? mergeLines(base.text, draft, stored) : null;
  if (merged !== null) setBase({ text: stored, merged });

  const adopt = useEffectEvent((text: string | undefined) => onDraft(agent, text));
  useEffect(() => {
    if (base.merged !== undefined) adopt(base.merged);
  }, [base]);
  useEffect(() => {
    if (draft === stored && !locked) adopt(undefined);
  }, [draft, stored, locked]);

  return isBehind ? "clashes" : base.merged === undefined ? null : "merged";
}

function hintFor({ agent, sharedWith, exists }: BootFile, text: string, readOnly: boolean): string {
  const isMissing = !exists && !text;
  return [
    isMissing && "There is no such file, so this workspace is skipped.",
    isMissing && !readOnly && "Type here and save to create it.",
    !isMissing && !text.trim() && "It is blank, so this workspace is skipped.",
    !exists && text && "Saving creates the file.",
    sharedWith.length > 0 && `These agents share a workspace, so it runs once, as \`${agent}\`.`,
    text.includes(MASK) && `${MASK} hides a secret, which is kept as long as you leave its line unchanged.`,
  ]
    .filter(Boolean)
    .join(" ");
}
