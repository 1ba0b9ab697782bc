import { useMutation } from "@tanstack/react-query";
import { useState, type SubmitEvent } from "react";
import { useTRPC } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import { isUnencrypted, newRemote, UNENCRYPTED, type NewRemote } from "@/lib/remote";
import { withTarget } from "@/lib/target-url";

const BLANK: NewRemote = { name: "", url: "", auth: "token", secret: "", acceptUnencrypted: false };

export function AddRemoteForm() {
  const [draft, setDraft] = useState(BLANK);
  const [wasTried, setTried] = useState(false);
  const add = useMutation(
    useTRPC().remotes.add.mutationOptions({
      gcTime: 0,
      onSuccess: ({ key }) => location.assign(withTarget("/hooks", key)),
    }),
  );
  const checked = newRemote.safeParse(draft);
  const faultIn = (field: keyof NewRemote) =>
    wasTried ? checked.error?.issues.find(({ path }) => path[0] === field)?.message : undefined;
  const edit = (part: Partial<NewRemote>) => setDraft({ ...draft, ...part });
  const typed = (field: "name" | "url" | "secret") => ({
    value: draft[field],
    onChange: (event: { target: { value: string } }) => edit({ [field]: event.target.value }),
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setTried(true);
    if (checked.success) add.mutate(checked.data);
  }

  return (
    <form aria-label="Add a remote gateway" onSubmit={submit} className="space-y-3">
      <div className="grid gap-3 @md:grid-cols-[12rem_minmax(0,1fr)]">
        <Field label="Name" error={faultIn("name")}>
          {(control) => <Input {...control} {...typed("name")} placeholder="staging" />}
        </Field>
        <Field label="URL" error={faultIn("url")}>
          {(control) => <Input {...control} {...typed("url")} placeholder="wss://gateway.example.com" />}
        </Field>
        <Field label="Sign in with">
          {(control) => (
            <Select
              {...control}
              value={draft.auth}
              onChange={({ target }) => edit({ auth: newRemote.shape.auth.parse(target.value) })}
            >
              <option value="token">Token</option>
              <option value="password">Password</option>
            </Select>
          )}
        </Field>
        <Field
          label="Secret"
          hint={`The gateway's \`gateway.auth.${draft.auth}\`. To replace one, add the same name and URL again.`}
          error={faultIn("secret")}
        >
          {(control) => (
            <Input {...control} {...typed("secret")} type="password" autoComplete="new-password" />
          )}
        </Field>
      </div>
      {isUnencrypted(draft.url.trim()) && (
        <div className="space-y-1.5 rounded-lg bg-inset px-3 py-2 text-xs">
          <p>
            <Text>{UNENCRYPTED}</Text>
          </p>
          <label className="flex items-center gap-2 font-medium">
            <input
              type="checkbox"
              required
              checked={draft.acceptUnencrypted}
              onChange={({ target }) => edit({ acceptUnencrypted: target.checked })}
            />
            Connect without encryption
          </label>
        </div>
      )}
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" variant="primary" disabled={add.isPending || add.isSuccess}>
          Add gateway
        </Button>
        <p role="alert" className="text-xs text-bad">
          {add.error && <Text>{add.error.message}</Text>}
        </p>
      </div>
    </form>
  );
}
