"use client";

import { Radio, TriangleAlert } from "lucide-react";
import { useStatus } from "@/components/api/client";
import { ReviewButton } from "@/components/review/review-button";
import { Banner } from "@/components/ui/banner";
import { Text } from "@/components/ui/text";
import type { RecorderStatus } from "@/lib/recorder";
import { count } from "@/lib/text";

interface Notice {
  tone: "off" | "warning";
  title: string;
  text: string;
}

function noticeFor({ state, reason, outdated, dropped }: RecorderStatus, adds: string): Notice | null {
  if (state === "absent") return { tone: "off", title: "The recorder is not installed", text: adds };
  if (state === "waiting") return { tone: "off", title: "Not recording now", text: reason };
  if (state === "blocked") return { tone: "warning", title: "Not recording", text: reason };
  if (state === "events-only") return { tone: "warning", title: "Events only", text: reason };
  if (state === "partial") return { tone: "warning", title: "Partly removed", text: reason };
  if (dropped) {
    const title = `The recorder dropped ${count(dropped.count, "event")}`;
    return { tone: "warning", title, text: `The latest cause: ${dropped.reason}` };
  }
  return outdated
    ? { tone: "off", title: "The recorder is out of date", text: "The installed copy is not this release's." }
    : null;
}

/** `adds` is one sentence on what the recorder would add to the view around it. */
export function RecorderNotice({ adds }: { adds: string }) {
  const recorder = useStatus()?.recorder;
  const notice = recorder && noticeFor(recorder, adds);
  if (!notice) return null;
  const { fix } = recorder;
  return (
    <Banner
      tone={notice.tone}
      icon={notice.tone === "off" ? Radio : TriangleAlert}
      title={notice.title}
      action={
        fix && (
          <ReviewButton intent={fix.intent} className="-my-1 h-7!">
            {fix.label}
          </ReviewButton>
        )
      }
    >
      <Text>{notice.text}</Text>
    </Banner>
  );
}
