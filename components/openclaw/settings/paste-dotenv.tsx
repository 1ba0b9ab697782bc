import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPCClient } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { listOf } from "@/lib/text";
import type { Draft } from "./use-draft";

export function PasteDotenv({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const client = useTRPCClient();
  const [text, setText] = useState("");

  const { mutate, reset, error, isPending } = useMutation({
    gcTime: 0,
    async mutationFn() {
      const { variables, strayLines } = await client.settings.parseDotenv.query({ text });
      if (strayLines.length > 0) {
        const lines = listOf(strayLines.slice(0, 5).map((line) => `line ${line}`));
        throw new Error(`There is no \`NAME=text\` on ${lines}. Correct or delete what is there.`);
      }
      if (variables.length === 0) throw new Error("There is no `NAME=text` line here.");
      for (const variable of variables) draft.addRow(variable);
      close();
    },
  });

  function type(text: string) {
    reset();
    setText(text);
    draft.setFault(
      "paste",
      text.trim() ? "The pasted text is not added yet. Choose Add these, or Cancel." : undefined,
    );
  }

  function close() {
    draft.setFault("paste", undefined);
    onClose();
  }

  return (
    <div className="space-y-2">
      <Field label="Text of a .env file" hint="Each `NAME=text` line becomes a row." error={error?.message}>
        {(field) => (
          <Textarea
            {...field}
            autoFocus
            rows={5}
            value={text}
            onChange={({ target }) => type(target.value)}
          />
        )}
      </Field>
      <div className="flex gap-2">
        <Button disabled={isPending || text.trim() === ""} onClick={() => mutate()}>
          Add these
        </Button>
        <Button onClick={close}>Cancel</Button>
      </div>
    </div>
  );
}
