import { useEffect, useRef, type ReactNode } from "react";
import { toast } from "sonner";

/** Room for the remarks under a field. */
const MARGIN_PX = 112;

/** Keeps its content at the foot of the window, and the field that is being typed in clear of it. */
export function Dock({ children }: { children: ReactNode }) {
  const dock = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // With no column beside the forms, the toast of the last save would lie on top.
    if (!matchMedia("(min-width: 64rem)").matches) toast.dismiss();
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
