import clsx from "clsx";
import { Search } from "lucide-react";
import { useEffect, useRef, useState } from "react";

interface SearchFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  maxLength?: number;
  className?: string;
}

/**
 * Pinyin or a lone jamo is not yet what is being looked for. Whole Hangul syllables are, since a Korean
 * word's last one stays in composition until something else is typed.
 */
function isUnfinished(event: Event): boolean {
  return event instanceof InputEvent && event.isComposing && !/^[가-힣]+$/.test(event.data ?? "");
}

export function SearchField({ label, value, onChange, maxLength, className }: SearchFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  // While typing, the field owns its text: a value that came back late would break an IME's composition.
  const [draft, setDraft] = useState<string | null>(null);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
      if (event.target instanceof Element && event.target.closest("input, textarea, dialog, [role$=dialog]"))
        return;
      event.preventDefault();
      input.current?.focus();
    }
    document.addEventListener("keydown", focusOnSlash);
    return () => document.removeEventListener("keydown", focusOnSlash);
  }, []);

  return (
    <div className={clsx("relative flex items-center", className)}>
      <Search size={14} className="pointer-events-none absolute left-2.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        maxLength={maxLength}
        value={draft ?? value}
        onChange={({ target, nativeEvent }) => {
          setDraft(target.value);
          if (!isUnfinished(nativeEvent)) onChange(target.value);
        }}
        onCompositionEnd={({ currentTarget }) => onChange(currentTarget.value)}
        onBlur={() => setDraft(null)}
        className="peer h-8 text-ellipsis w-full rounded-lg border bg-card pr-2 pl-8 -outline-offset-1 placeholder:text-muted"
      />
      <kbd
        aria-hidden
        className="pointer-events-none absolute right-2 hidden rounded bg-inset px-1.5 text-xs leading-5 text-muted md:peer-[:placeholder-shown:not(:focus)]:block"
      >
        /
      </kbd>
    </div>
  );
}
