import { X } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import type { FolderRow } from "@/lib/all-hooks-draft";
import { FolderPreview } from "./folder-preview";

// The limits of the `all-hooks` intent.
const MAX_FOLDERS = 100;
const MAX_PATH_LENGTH = 1000;

interface ExtraFoldersProps {
  rows: FolderRow[];
  onAdd: () => void;
  /** Null removes the row. */
  onChange: (key: string, dir: string | null) => void;
}

export function ExtraFolders({ rows, onAdd, onChange }: ExtraFoldersProps) {
  const list = useRef<HTMLUListElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  function add() {
    flushSync(onAdd);
    list.current?.lastElementChild?.querySelector("input")?.focus();
  }

  function remove(key: string) {
    flushSync(() => onChange(key, null));
    addButton.current?.focus();
  }

  return (
    <div role="group" aria-label="Extra folders" className="card space-y-2.5 p-4">
      <div className="flex flex-wrap items-baseline gap-x-1.5">
        <h2 className="font-semibold">Extra folders</h2>
        <code className="text-xs text-muted">hooks.internal.load.extraDirs</code>
      </div>
      {rows.length === 0 ? (
        <p className="text-[13px] leading-5 text-muted">
          None. Add one to load hooks that you keep somewhere else.
        </p>
      ) : (
        <ul ref={list} className="space-y-3">
          {rows.map(({ key, dir }, index) => (
            <li key={key} className="space-y-1.5">
              <div className="flex gap-1">
                <Input
                  aria-label={`Folder ${index + 1}`}
                  placeholder="~/projects/hooks"
                  maxLength={MAX_PATH_LENGTH}
                  value={dir}
                  onChange={({ target }) => onChange(key, target.value)}
                  className="font-mono text-[13px]"
                />
                <IconButton icon={X} label={`Remove folder ${index + 1}`} onClick={() => remove(key)} />
              </div>
              <FolderPreview typed={dir} />
            </li>
          ))}
        </ul>
      )}
      <Button ref={addButton} disabled={rows.length >= MAX_FOLDERS} onClick={add}>
        Add folder
      </Button>
    </div>
  );
}
