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
        onChange={({ target }) => {
          setDraft(target.value);
          onChange(target.value);
        }}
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
