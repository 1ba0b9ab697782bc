import { useStatus } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import type { HookSwitchControl } from "@/components/switch/use-hook-switch";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { tabOf } from "@/lib/problem";
import { count, fileName } from "@/lib/text";
import { FixButton } from "./fix-button";

const ACTION = "link relative max-w-1/2 shrink-0 text-right";

/** The one next step that a hook's card offers. */
export function CardAction({ control, agent }: { control: HookSwitchControl; agent: string | undefined }) {
  const { hook, on, locked, set } = control;
  const readOnly = useStatus()?.readOnly;
  const problems = hook.problems.filter((problem) => problem.severity !== "info");
  // The action stands beside the reason, so it answers the problem that the reason tells of.
  const shown = hook.problems.find(({ summary }) => summary === hook.reason);
  const fix = (shown ?? problems[0])?.fix;

  const link = (label: string, params?: Parameters<typeof hookUrl>[1]) => (
    <Link href={hookUrl(hook.id, { agent, ...params })} prefetch={false} className={ACTION}>
      <Text>{label}</Text>
    </Link>
  );

  if (hook.verdict === "off" && !on && !locked) {
    return (
      <button type="button" className={ACTION} onClick={() => set(true)}>
        Turn on
      </button>
    );
  }
  if (fix && ("tab" in fix || ("settings" in fix && !readOnly))) return link(fix.label, tabOf(fix));
  if (fix) return <FixButton fix={fix} className={ACTION} />;

  const { file = "", line } = shown?.place ?? {};
  if (line !== undefined && /\.[cm]?[jt]s$/.test(fileName(file)))
    return link(`Open line ${line}`, { tab: "handler", file, line });
  if (problems.length === 0) return null;
  return link(problems.length > 1 ? count(problems.length, "problem") : "See the fix");
}
