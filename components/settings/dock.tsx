import { useEffect, useRef, type ReactNode } from "react";

const MARGIN_PX = 64;

/** Keeps its content at the foot of the window, and the field that is being typed in clear of it. */
export function Dock({ children }: { children: ReactNode }) {
  const dock = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(([entry]) => {
      style.scrollPaddingBottom = `${(entry?.contentRect.height ?? 0) + MARGIN_PX}px`;
      document.querySelector("input:focus, textarea:focus")?.scrollIntoView({ block: "nearest" });
    });
    if (dock.current) observer.observe(dock.current);
    return () => {
      observer.disconnect();
      style.scrollPaddingBottom = "";
    };
  }, []);
  return (
    <div ref={dock} className="sticky bottom-3 z-10 rounded-xl shadow-lg">
      {children}
    </div>
  );
}
