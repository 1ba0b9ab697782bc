import type { RefObject } from "react";
import { useKeyDown } from "@/components/ui/browser";

type ListCommand = "next" | "previous" | "first" | "last" | "open";

const ANYWHERE: Record<string, ListCommand | undefined> = { j: "next", k: "previous" };
const IN_THE_LIST: Record<string, ListCommand | undefined> = {
  ...ANYWHERE,
  ArrowDown: "next",
  ArrowUp: "previous",
  Home: "first",
  End: "last",
  Enter: "open",
};

/** Hears a key that is pressed on the page itself: in no dialog, with no modifier, and not meant for an IME. */
export function usePageKeys(listener: (key: KeyboardEvent, target: Element) => void) {
  useKeyDown((key) => {
    if (key.defaultPrevented || key.isComposing || key.ctrlKey || key.metaKey || key.altKey) return;
    if (key.target instanceof Element && !key.target.closest("[role$=dialog]")) listener(key, key.target);
  });
}

/** `j` and `k` work wherever no text is typed. The other keys do where they mean nothing else. */
export function useListKeys(list: RefObject<HTMLElement | null>, onCommand: (command: ListCommand) => void) {
  usePageKeys((key, target) => {
    const leavesSearch = key.key === "ArrowDown" && target.matches("[type=search]");
    if (target.matches("input, textarea, select") && !leavesSearch) return;
    const inList = leavesSearch || target === list.current || target.matches("body, main");
    const command = (inList ? IN_THE_LIST : ANYWHERE)[key.key];
    if (!command) return;
    key.preventDefault();
    list.current?.focus({ preventScroll: true });
    onCommand(command);
  });
}
