import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { toast } from "sonner";
import { OUTAGES } from "@/components/api/transport";
import { useIsApple } from "@/components/ui/browser";

/** Opens the palette, by a click or by its shortcut. Its code is fetched on first use. */
export function PaletteButton() {
  const [opened, setOpened] = useState<typeof import("./palette") | null>(null);
  const open = () => void import("./palette").then(setOpened, () => toast.error(OUTAGES.unreachable.title));
  const shortcut = useIsApple() ? "⌘K" : "Ctrl K";
  const close = () => setOpened(null);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // With a Korean or Russian layout the key is not "k", so its place on the keyboard counts.
    const isK = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "k" : event.code === "KeyK";
    if (!isK || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (opened) close();
    else if (!document.querySelector("[role=dialog]")) open();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        title={shortcut}
        onClick={open}
        className="flex h-8 items-center justify-between rounded-lg px-2.5 text-muted hover:text-ink max-md:col-start-3 max-md:row-start-1 md:mt-auto"
      >
        <Search size={16} className="md:hidden" />
        <span className="max-md:sr-only">Search</span>
        <kbd aria-hidden className="rounded bg-inset px-1.5 text-xs leading-5 max-md:hidden">
          {shortcut}
        </kbd>
      </button>
      {opened && <opened.Palette onClose={close} />}
    </>
  );
}
