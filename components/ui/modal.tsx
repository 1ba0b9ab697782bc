import clsx from "clsx";
import { Dialog } from "radix-ui";
import { useState, type ReactNode } from "react";

const PLACEMENTS = {
  center: "top-1/2 left-1/2 w-[min(30rem,100vw-2rem)] -translate-1/2 rounded-xl p-5",
  wide: "top-1/2 left-1/2 w-[min(46rem,100vw-2rem)] -translate-1/2 rounded-xl p-5",
  sheet: "inset-x-0 bottom-0 rounded-t-2xl p-4",
};

interface ModalProps {
  placement: keyof typeof PLACEMENTS;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. Name it with a `ModalTitle`. */
export function Modal({ placement, onClose, children }: ModalProps) {
  // Radix gives focus back only to a trigger of its own, and these open from state.
  const [opener] = useState(() => document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
            // A save may have taken the opener away.
            if (document.activeElement === document.body)
              document.querySelector("main")?.focus({ preventScroll: true });
          }}
          className={clsx(
            "fixed z-50 max-h-[85dvh] overflow-y-auto border bg-card shadow-xl outline-none",
            PLACEMENTS[placement],
          )}
        >
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export const ModalTitle = Dialog.Title;
