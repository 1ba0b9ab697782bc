import { useKeyDown } from "@/components/ui/browser";

/** Takes Ctrl-S and Cmd-S from the browser. */
export function useSaveKeys(save: () => unknown) {
  useKeyDown((key: KeyboardEvent) => {
    // With a Korean or Cyrillic layout, only the key's place says that it is S.
    const isS = /^[a-z]$/i.test(key.key) ? key.key.toLowerCase() === "s" : key.code === "KeyS";
    if (!isS || !(key.ctrlKey || key.metaKey) || key.shiftKey || key.altKey) return;
    key.preventDefault();
    if (!key.repeat) save();
  });
}
