"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useTRPC } from "@/components/api/client";
import { Facts, Panel } from "@/components/ui/panel";
import { ReviewButton } from "@/components/review/review-button";
import { HookName } from "@/components/timeline/detail-parts";
import { Banner } from "@/components/ui/banner";
import { Chip } from "@/components/ui/chip";
import { Pending } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import type { ParkedList } from "@/server/claude-code/parked-list";

export function ParkedPanel() {
  const { data, error, refetch } = useQuery(useTRPC().claudeCode.parked.queryOptions());
  return (
    <div id="parked" className="scroll-mt-4">
      <Panel title="Parked hooks">
        {data ? <Parked list={data} /> : <Pending what="the parked hooks" error={error} retry={refetch} />}
      </Panel>
    </div>
  );
}

function Parked({ list: { file, fault, hooks } }: { list: ParkedList }) {
  if (fault) {
    return (
      <Banner tone="bad" icon={CircleAlert} title="They cannot be listed">
        <Text>{fault}</Text>
      </Banner>
    );
  }
  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <p className="min-w-0 flex-1 basis-72 text-[13px] leading-5 text-muted">
          Claude Code has no switch for one hook, so a hook that you turn off is taken out of its settings
          file and kept by Hookscope.{" "}
          {hooks.length === 0 ? (
            "None is parked now."
          ) : (
            <strong className="font-semibold text-ink">
              Turn them back on before you uninstall Hookscope or delete its data, or they are lost.
            </strong>
          )}
        </p>
        {hooks.length > 0 && <ReviewButton intent={{ kind: "unpark-all" }}>Turn all back on</ReviewButton>}
      </div>
      {hooks.length > 0 && (
        <>
          <ul className="divide-y border-y">
            {hooks.map(({ id, event, file }) => (
              <li key={`${file} ${id}`} className="flex flex-wrap items-center gap-x-3 py-1.5">
                <HookName hook={id} />
                <Chip>{event}</Chip>
                <span className="min-w-0 text-muted @xl:ml-auto">
                  <Path file={file} />
                </span>
              </li>
            ))}
          </ul>
          <Facts facts={{ "Kept in": <Path file={file} /> }} />
        </>
      )}
    </>
  );
}
