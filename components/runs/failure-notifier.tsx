import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { useTRPC } from "@/components/api/client";
import { hookUrl, listUrl } from "@/components/hooks/search-params";
import { useLeave } from "@/components/review/unsaved-guard";
import { useRouter, useTarget } from "@/components/ui/link";
import { trackFailing } from "@/lib/failing";
import type { Hook } from "@/lib/hook";
import { listOf } from "@/lib/text";
import { readKnownFailing, writeKnownFailing } from "./notification-state";

const MAX_BODY_LENGTH = 200;

function newsOf(first: Hook, others: Hook[]) {
  if (others.length > 0) {
    return {
      title: `${others.length + 1} hooks are failing`,
      body: listOf([first, ...others].map(({ name }) => name)),
      href: listUrl("/hooks", { filter: "attention" }),
    };
  }
  return {
    title: `${first.name} is failing`,
    body: first.runs?.last.error ?? "Some of its latest runs failed.",
    href: hookUrl(first.id, { tab: "runs" }),
  };
}

/** Mounted in the one tab that notifies. */
export function FailureNotifier() {
  const router = useRouter();
  const target = useTarget();
  const leave = useLeave();
  // A tab that takes over may have been hidden, and its report be older than what is known.
  const report = useQuery(useTRPC().hooks.report.queryOptions({}, { refetchOnMount: "always" }));
  const hooks = report.isFetchedAfterMount && report.isSuccess ? report.data.hooks : undefined;

  const notify = useEffectEvent(({ title, body, href }: ReturnType<typeof newsOf>) => {
    const notification = new Notification(title, { body: body.slice(0, MAX_BODY_LENGTH), icon: "/icon.svg" });
    notification.addEventListener("click", () => {
      window.focus();
      notification.close();
      leave(() => router.push(href));
    });
  });

  useEffect(() => {
    if (!hooks) return;
    const { started, known } = trackFailing(readKnownFailing(target), hooks);
    writeKnownFailing(target, known);
    const [first, ...others] = started;
    if (first) notify(newsOf(first, others));
  }, [hooks, target]);

  return null;
}
