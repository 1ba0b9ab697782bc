import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { Text } from "@/components/ui/text";

export interface Opening {
  isOpen: boolean;
  onToggle: () => void;
}

interface MapRowProps extends Opening {
  name: string;
  traits: string[];
  when: string;
  heading: "h3" | "h4";
  className: string;
  /** Lays out the name and `children`, which follow it. */
  columns: string;
  details: ReactNode;
  children: ReactNode;
}

/** An event or a typed hook, which opens in place. */
export function MapRow({
  name,
  traits,
  when,
  heading: Heading,
  className,
  columns,
  isOpen,
  onToggle,
  details,
  children,
}: MapRowProps) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  return (
    <li
      ref={row}
      aria-label={name}
      className={clsx(className, "rounded-lg", isOpen && "my-1 inset-ring inset-ring-accent/50")}
    >
      <div
        className={clsx(columns, "relative items-center rounded-lg px-2 py-1.5", !isOpen && "hover:bg-page")}
      >
        <div className="w-full">
          <div className="flex flex-wrap items-center gap-x-1.5">
            <Heading>
              {/* The button's box covers the row. Links are positioned above it. */}
              <button
                type="button"
                aria-expanded={isOpen}
                onClick={onToggle}
                className="flex items-center gap-1 rounded-xs font-mono text-[13px] font-medium after:absolute after:inset-0"
              >
                {name}
                <ChevronRight size={13} className={clsx("text-muted", isOpen && "rotate-90")} />
              </button>
            </Heading>
            {traits.map((trait) => (
              <span key={trait} className="rounded-full border px-1.5 text-[11px] leading-4 text-muted">
                {trait}
              </span>
            ))}
          </div>
          <p className="text-xs text-muted">
            <Text>{when}</Text>
          </p>
        </div>
        {children}
      </div>
      {isOpen && details}
    </li>
  );
}
