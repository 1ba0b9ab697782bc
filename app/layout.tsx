import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import type { ReactNode } from "react";
import { Hydrate, prefetch, serverApi } from "@/components/api/prefetch";
import { ApiProvider } from "@/components/api/provider";
import { currentProgram } from "@/components/programs/current-program";
import { Shell } from "@/components/shell/shell";

export const metadata: Metadata = { title: { default: "Hookscope", template: "%s · Hookscope" } };

// Scripts carry the request's nonce, so no page can be rendered ahead of time.
export const dynamic = "force-dynamic";

export default async function RootLayout({ children }: { children: ReactNode }) {
  const { trpc, queries } = serverApi();
  const [program] = await Promise.all([
    currentProgram(),
    prefetch(queries.query(trpc.hooks.report.queryOptions({}))),
  ]);

  return (
    <html lang="en">
      <body>
        <NuqsAdapter>
          <ApiProvider program={program}>
            <Hydrate>
              <Shell>{children}</Shell>
            </Hydrate>
          </ApiProvider>
        </NuqsAdapter>
      </body>
    </html>
  );
}
