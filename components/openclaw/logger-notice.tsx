import { Eye, EyeOff } from "lucide-react";
import { useState } from "react";
import { useReport, useStatus } from "@/components/api/client";
import { ChangeNote } from "@/components/switch/change-note";
import { HookSwitch } from "@/components/switch/hook-switch";
import { useHookSwitch } from "@/components/switch/use-hook-switch";
import { Banner } from "@/components/ui/banner";
import { Text } from "@/components/ui/text";
import type { Hook } from "@/lib/hook";

export function LoggerNotice() {
  const logger = useReport().data?.hooks.find((hook) => hook.id === "command-logger");
  // The recorder sees every command itself.
  const needed = !["recording", "events-only", "waiting"].includes(useStatus()?.recorder?.state ?? "");
  // Once shown it stays for the visit, so that it can say what became of the switch.
  const [wasOff, setWasOff] = useState(false);
  if (logger?.on === false && !wasOff) setWasOff(true);
  return logger && wasOff && needed ? <LoggerSwitch logger={logger} /> : null;
}

function LoggerSwitch({ logger }: { logger: Hook }) {
  const control = useHookSwitch(logger);
  return (
    <Banner
      tone={logger.on ? "off" : "warning"}
      icon={logger.on ? Eye : EyeOff}
      title={`command-logger is ${logger.on ? "on" : "off"}`}
      action={
        <div>
          <HookSwitch control={control} />
        </div>
      }
    >
      <Text>
        {logger.on
          ? "Once loaded, it records each `/new`, `/reset` and `/stop`."
          : `Nothing writes \`/new\`, \`/reset\` and \`/stop\` to \`commands.log\`, so the timeline can miss them, and misses all that happen while Hookscope is closed. ${logger.locked ?? ""}`}
      </Text>
      <ChangeNote control={control} className="mt-1" />
    </Banner>
  );
}
