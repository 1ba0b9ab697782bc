"use client";

import { CircleAlert } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <EmptyState
      icon={CircleAlert}
      heading="h1"
      title="This page could not be shown"
      action={<Button onClick={retry}>Try again</Button>}
    >
      If it happens again, look for the cause in the terminal that runs Hookscope or in the browser’s console.
    </EmptyState>
  );
}
