"use client";

import { Fragment, type ReactNode } from "react";
import { Toaster } from "sonner";
import { useStatus } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { HomeContext } from "@/components/ui/text";
import { Banners } from "./banners";
import { Sidebar } from "./sidebar";

/** A grid, so that a long description runs on below the button and not in a narrow column beside it. */
const TOAST = {
  toast:
    "grid-cols-[auto_minmax(0,1fr)_auto] gap-y-0! border-line! bg-card! font-sans text-ink! has-data-description:grid!",
  // Sonner hides the text of a stacked toast by this element's opacity, which `contents` would void.
  content: "has-data-description:contents! *:opacity-[inherit]",
  description: "col-span-2 col-start-2 row-start-2 *:mt-1",
};

export function Shell({ children }: { children: ReactNode }) {
  const { Provider = Fragment } = useProgram();
  return (
    <HomeContext value={useStatus()?.home ?? ""}>
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-lg bg-accent px-3 py-2 font-medium text-on-accent not-focus:-translate-y-20"
      >
        Skip to content
      </a>
      <Provider>
        <div className="flex min-h-dvh flex-col md:flex-row">
          <Sidebar />
          <main
            id="content"
            tabIndex={-1}
            className="flex min-w-0 flex-1 flex-col gap-4 p-4 outline-none md:px-7 md:py-5"
          >
            <Banners />
            {children}
          </main>
        </div>
      </Provider>
      <Toaster theme="system" closeButton toastOptions={{ classNames: TOAST }} />
    </HomeContext>
  );
}
