import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { Path, Text } from "@/components/ui/text";
import type { ChangePreview } from "@/lib/change";
import { count } from "@/lib/text";
import { Remarks } from "./remarks";

interface ConfirmChangeProps {
  preview: ChangePreview;
  accept: () => void;
  decline: () => void;
}

export function ConfirmChange({ preview, accept, decline }: ConfirmChangeProps) {
  return (
    <Modal placement="center" onClose={decline}>
      <div className="space-y-4">
        <div>
          <ModalTitle className="text-base font-semibold">
            <Text>{preview.title}</Text>?
          </ModalTitle>
          <p className="mt-1 text-muted">This affects other hooks too. Nothing has been written yet.</p>
        </div>
        <Affected verb="start" names={preview.starts} />
        <Affected verb="stop" names={preview.stops} />
        <section className="space-y-1.5">
          <h3 className="font-semibold">What will be written</h3>
          <ul className="space-y-2 rounded-lg bg-inset p-3 text-[13px]">
            {preview.steps.map((step, index) => (
              <li key={index}>
                {step.file !== preview.steps[index - 1]?.file && (
                  <p className="mb-1 text-muted">
                    <Path file={step.file} />
                  </p>
                )}
                <Text>{step.description}</Text>
              </li>
            ))}
          </ul>
        </section>
        <Remarks preview={preview} />
        <div className="flex justify-end gap-2">
          <Button onClick={decline}>Cancel</Button>
          <Button variant="primary" onClick={accept}>
            Confirm
          </Button>
        </div>
      </div>
    </Modal>
  );
}

function Affected({ verb, names }: { verb: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <section className="space-y-1.5">
      <h3 className="font-semibold">
        {count(names.length, "other hook")} will {verb}
      </h3>
      <ul className="flex flex-wrap gap-1.5">
        {names.map((name) => (
          <li key={name}>
            <Chip>{name}</Chip>
          </li>
        ))}
      </ul>
    </section>
  );
}
