"use client";

import { Fragment, type ReactNode } from "react";
import { Toaster } from "sonner";
import { useStatus } from "@/components/api/client";
import { useProgram } from "@/components/programs/program-ui";
import { HomeContext } from "@/components/ui/text";
import { Banners } from "./banners";
import { Sidebar } from "./sidebar";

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
      <Toaster
        theme="system"
        closeButton
        toastOptions={{ className: "items-start! border-line! bg-card! font-sans text-ink!" }}
      />
    </HomeContext>
  );
}
