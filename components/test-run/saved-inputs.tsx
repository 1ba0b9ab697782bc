import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { useStatus } from "@/components/api/client";
import { CloseMenu, Menu, MENU_ITEM } from "@/components/ui/menu";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import type { SavedInput } from "@/lib/test-run";
import type { TestInputState } from "./use-test-input";

export function SavedInputs({ state }: { state: TestInputState }) {
  return (
    <Menu name="Saved inputs" label="Saved">
      <SavedList state={state} />
    </Menu>
  );
}

function SavedList({ state }: { state: TestInputState }) {
  const { tests } = state;
  const queries = useQueryClient();
  const isReadOnly = Boolean(useStatus()?.readOnly);
  const { data: saved = [], error } = useQuery(tests.saved.queryOptions());
  const [name, setName] = useState(state.savedName ?? "");
  const handlers = {
    onSuccess: () => queries.invalidateQueries(tests.saved.queryFilter()),
    onError: ({ message }: { message: string }) => void toast.error(<Text>{message}</Text>),
  };
  const save = useMutation(tests.save.mutationOptions(handlers));
  const forget = useMutation(tests.forget.mutationOptions(handlers));

  const input = state.parsed?.input;
  const trimmed = name.trim();

  function saveCurrent() {
    if (!input) return;
    const onSuccess = () => {
      state.revert();
      state.openSaved(trimmed);
    };
    save.mutate({ name: trimmed, event: state.event, input }, { onSuccess });
  }

  function remove(removed: SavedInput) {
    if (removed.name === state.savedName) state.openSample(removed.event);
    const action = { label: "Undo", onClick: () => save.mutate(removed) };
    forget.mutate(
      { name: removed.name },
      { onSuccess: () => toast(`Removed “${removed.name}”`, { action }) },
    );
  }

  return (
    <div className="w-72 max-w-full">
      {saved.length === 0 && (
        <p className="px-2 py-1.5 text-xs text-muted">
          <Text>{error?.message ?? "Nothing is saved yet. A saved input can be run with any hook."}</Text>
        </p>
      )}
      <ul>
        {saved.map((it) => (
          <li key={it.name} className="flex items-center">
            <CloseMenu
              aria-current={it.name === state.savedName}
              className={`${MENU_ITEM} min-w-0 aria-[current=true]:font-semibold`}
              onClick={() => state.openSaved(it.name)}
            >
              <span className="min-w-0 flex-1 truncate">{it.name}</span>{" "}
              <code className="text-xs font-normal text-muted">{it.event}</code>
            </CloseMenu>
            <IconButton
              icon={Trash2}
              label={`Remove ${it.name}`}
              disabled={isReadOnly}
              onClick={() => remove(it)}
            />
          </li>
        ))}
      </ul>
      <form
        className="mt-1.5 flex items-end gap-2 border-t px-2 pt-2 pb-1.5"
        onSubmit={(submit) => {
          submit.preventDefault();
          saveCurrent();
        }}
      >
        <Field label="Save this input as" className="flex-1">
          {(control) => (
            <Input
              {...control}
              value={name}
              maxLength={80}
              disabled={isReadOnly}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Field>
        <Button type="submit" disabled={isReadOnly || !input || !trimmed}>
          {saved.some((it) => it.name === trimmed) ? "Replace" : "Save"}
        </Button>
      </form>
    </div>
  );
}
