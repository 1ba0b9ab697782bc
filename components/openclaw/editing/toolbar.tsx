import { useState, type ReactNode } from "react";
import { useIsApple } from "@/components/ui/browser";
import { Button, ButtonGroup } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { useSaveKeys } from "@/components/review/use-save-keys";
import { FILE_ROLES, type FileRole, type OpenedHook } from "@/lib/editor";
import { fileName } from "@/lib/text";
import type { Drafts } from "./use-drafts";

interface ToolbarProps {
  opened: OpenedHook;
  drafts: Drafts;
  current: FileRole;
  onOpen: (role: FileRole) => void;
  readOnly: boolean;
  children: ReactNode;
}

export function Toolbar({ opened, drafts, current, onOpen, readOnly, children }: ToolbarProps) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-2 border-b px-3 py-2 text-xs">
      <ButtonGroup label="Files" className="font-mono">
        {FILE_ROLES.map((role) => (
          <Button key={role} aria-pressed={role === current} onClick={() => onOpen(role)}>
            {fileName(opened[role].path)}
            {drafts.files[role] && (
              <span role="img" aria-label="unsaved" className="size-1.5 rounded-full bg-current" />
            )}
          </Button>
        ))}
      </ButtonGroup>
      {children}
      {!readOnly && <SaveControls drafts={drafts} />}
    </div>
  );
}

function SaveControls({ drafts: { isDirty, save, discard } }: { drafts: Drafts }) {
  const isApple = useIsApple();
  const [isAsking, setAsking] = useState(false);
  useSaveKeys(() => isDirty && !document.querySelector("[role$=dialog]") && save());
  return (
    <div className="flex gap-1.5 *:h-7 *:px-2.5">
      <Button disabled={!isDirty} onClick={() => setAsking(true)}>
        Discard
      </Button>
      <Button
        variant={isDirty ? "primary" : "plain"}
        disabled={!isDirty}
        aria-keyshortcuts={isApple ? "Meta+S" : "Control+S"}
        onClick={save}
      >
        Save
        <kbd aria-hidden className="font-sans font-normal max-sm:hidden">
          {isApple ? "⌘" : "Ctrl"} S
        </kbd>
      </Button>
      {isAsking && (
        <Confirm
          title="Discard your edits?"
          yes="Discard"
          no="Keep editing"
          onNo={() => setAsking(false)}
          onYes={() => {
            setAsking(false);
            discard();
          }}
        >
          Both files go back to what is on disk.
        </Confirm>
      )}
    </div>
  );
}
