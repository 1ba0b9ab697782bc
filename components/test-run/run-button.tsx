import { Play, Square } from "lucide-react";
import { useState } from "react";
import { useIsApple, useKeyDown } from "@/components/ui/browser";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";

const WARNED_KEY = "hookscope.test-run-warned";

interface RunButtonProps {
  /** What a run really does. The user agrees to each such text once. */
  sideEffects: string;
  disabled: boolean;
  isRunning: boolean;
  onRun: () => void;
  onCancel: () => void;
}

/** Also answers Ctrl-Enter from anywhere on the page. This browser's first run asks first. */
export function RunButton({ sideEffects, disabled, isRunning, onRun, onCancel }: RunButtonProps) {
  const isApple = useIsApple();
  const [isAsking, setAsking] = useState(false);

  function run() {
    if (disabled || isRunning) return;
    if (localStorage.getItem(WARNED_KEY)?.includes(sideEffects)) onRun();
    else setAsking(true);
  }

  useKeyDown((key) => {
    if (key.key !== "Enter" || !(key.ctrlKey || key.metaKey) || key.isComposing) return;
    // On a link, the same keys open a new tab.
    if (key.target instanceof Element && key.target.closest("a, [role$=dialog]")) return;
    key.preventDefault();
    if (!key.repeat) run();
  });

  return (
    <>
      {isRunning ? (
        // The second click of a double click on Run would land here.
        <Button className="min-w-24 sm:min-w-31" onClick={({ detail }) => detail < 2 && onCancel()}>
          <Square size={12} />
          Cancel
        </Button>
      ) : (
        <Button
          variant="primary"
          className="min-w-24 sm:min-w-31"
          aria-keyshortcuts={isApple ? "Meta+Enter" : "Control+Enter"}
          disabled={disabled}
          onClick={({ detail }) => detail < 2 && run()}
        >
          <Play size={12} />
          Run
          <kbd aria-hidden className="font-sans text-xs font-normal max-sm:hidden">
            {isApple ? "⌘" : "Ctrl"} ↵
          </kbd>
        </Button>
      )}
      {isAsking && (
        <Confirm
          title="Run the real code?"
          yes="Run it"
          no="Cancel"
          onNo={() => setAsking(false)}
          onYes={() => {
            localStorage.setItem(WARNED_KEY, (localStorage.getItem(WARNED_KEY) ?? "") + sideEffects);
            setAsking(false);
            onRun();
          }}
        >
          {sideEffects} This browser will not ask again.
        </Confirm>
      )}
    </>
  );
}
