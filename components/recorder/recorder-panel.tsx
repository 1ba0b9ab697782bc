import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import { Facts, Panel } from "@/components/ui/panel";
import { useProgram } from "@/components/programs/program-ui";
import { ReviewButton } from "@/components/review/review-button";
import { Banner } from "@/components/ui/banner";
import { Path, Text } from "@/components/ui/text";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { RECORDER_STATES, type RecorderStatus } from "@/lib/recorder";
import { count, formatBytes } from "@/lib/text";

export function RecorderPanel({ recorder }: { recorder: RecorderStatus }) {
  const { state, reason, fix, outdated, dropped, folder, spool } = recorder;
  const { label, tone } = RECORDER_STATES[state];
  const { about, folderLabel } = useProgram().recorder;
  const installed = state !== "absent";
  return (
    <Panel title="Recorder">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div role="status" className="min-w-0 flex-1 basis-72">
          <p className={clsx("flex items-center gap-1.5 font-medium", TONE_TEXT[tone])}>
            <ToneIcon tone={tone} /> {label}
          </p>
          <p>
            <Text>{reason}</Text>
            {outdated && " The installed copy is not this release's."}
          </p>
        </div>
        <div className="flex gap-2">
          {installed && (
            <ReviewButton intent={{ kind: "recorder", installed: false }}>Uninstall</ReviewButton>
          )}
          {fix && (
            <ReviewButton variant="primary" intent={fix.intent}>
              {fix.label}
            </ReviewButton>
          )}
        </div>
      </div>
      {dropped && (
        <Banner tone="warning" icon={TriangleAlert} title={`It dropped ${count(dropped.count, "event")}`}>
          <Text>{`The latest cause: ${dropped.reason}`}</Text>
        </Banner>
      )}
      {!installed && <p className="text-[13px] leading-5 text-muted">{about}</p>}
      {(installed || spool.bytes > 0) && (
        <Facts
          facts={{
            [folderLabel]: installed && <Path file={folder} />,
            Spool: (
              <>
                <Path file={spool.file} /> · {spool.bytes > 0 ? formatBytes(spool.bytes) : "empty"}
              </>
            ),
          }}
        />
      )}
    </Panel>
  );
}
