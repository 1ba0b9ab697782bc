import type { ReactNode } from "react";
import { Button } from "./button";
import { Modal, ModalTitle } from "./modal";

interface ConfirmProps {
  title: string;
  yes: string;
  no: string;
  onYes: () => void;
  onNo: () => void;
  children: ReactNode;
}

/** The harmless answer comes first, so it has the focus. */
export function Confirm({ title, yes, no, onYes, onNo, children }: ConfirmProps) {
  return (
    <Modal placement="center" onClose={onNo}>
      <ModalTitle className="text-base font-semibold">{title}</ModalTitle>
      <p className="mt-1 text-muted">{children}</p>
      <div className="mt-4 flex flex-wrap justify-end gap-2">
        <Button onClick={onNo}>{no}</Button>
        <Button variant="primary" onClick={onYes}>
          {yes}
        </Button>
      </div>
    </Modal>
  );
}
