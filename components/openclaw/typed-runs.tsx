import { Plug } from "lucide-react";
import type { RowDetailProps } from "@/components/programs/program-ui";
import { BLOCK } from "@/components/timeline/detail-parts";
import { ErrorView } from "@/components/timeline/error-view";
import { Waterfall } from "@/components/timeline/waterfall";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { OUTCOMES } from "@/lib/event-text";
import { listOf } from "@/lib/text";
import type { Run } from "@/lib/timeline";
import { describeChanges, toolOf } from "@/lib/typed-runs";
import { pluginUrl } from "./plugins/search-params";

/** What a gate guards. OpenClaw stops these too when a handler throws or times out. */
const FAILS_CLOSED = new Map([
  ["before_tool_call", "the tool call"],
  ["before_agent_run", "the agent’s run"],
  ["before_install", "the install"],
]);

const code = (field: string) => `\`${field}\``;

export function TypedRuns({ event }: RowDetailProps) {
  const { runs } = event;
  const tool = toolOf(event);
  const guarded = FAILS_CLOSED.get(event.event);
  const object = tool ? `this call of ${code(tool)}` : (guarded ?? "the message");
  const failed = runs.some(({ outcome }) => outcome === "error" || outcome === "timeout");
  return (
    <>
      <Waterfall runs={runs} time={event.time} event={event.event} Name={PluginName} />
      {runs.map((run, index) => (
        <Effect key={index} run={run} object={object} />
      ))}
      <p className="text-xs text-muted">
        {guarded && failed
          ? `This hook fails closed, so OpenClaw stopped ${guarded}.`
          : "A typed hook, which plugins register in code. Each run is one plugin’s handler."}
      </p>
    </>
  );
}

function PluginName({ plugin = "" }: Pick<Run, "plugin">) {
  return (
    <span title={`The plugin ${plugin}`} className="flex min-w-0 items-center gap-1.5">
      <span aria-hidden className="w-5 shrink-0 text-muted">
        <Plug size={14} className="mx-auto" />
      </span>
      <Link
        href={pluginUrl(plugin)}
        prefetch={false}
        className="truncate py-0.5 underline-offset-2 hover:text-accent hover:underline"
      >
        {plugin}
      </Link>
    </span>
  );
}

function Effect({ run, object }: { run: Run; object: string }) {
  const { plugin, outcome, error, stack, errorPlace, reason, changed, overruled } = run;
  if (error !== null) {
    const caption = `${plugin} ${OUTCOMES[outcome].label}`;
    return <ErrorView caption={caption} hook={null} error={error} stack={stack} place={errorPlace} />;
  }
  const sentences = [
    outcome === "blocked" && `blocked ${object}`,
    changed && describeChanges(changed, code),
    overruled &&
      `would have changed ${listOf(overruled.map(code))}, but OpenClaw kept another handler’s answer`,
  ].filter((sentence) => typeof sentence === "string");
  if (sentences.length === 0) return null;
  return (
    <div className={BLOCK}>
      {sentences.map((sentence) => (
        <p key={sentence}>
          <span className="font-medium">{plugin}</span> <Text>{sentence}</Text>
        </p>
      ))}
      {outcome === "blocked" && (
        <p className="whitespace-pre-wrap text-muted">{reason ?? "It gave no reason."}</p>
      )}
    </div>
  );
}
