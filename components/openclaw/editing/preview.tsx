import { Markdown } from "@/components/hook-detail/markdown";
import { EventChips, HookIcon } from "@/components/hooks/hook-parts";
import { Chip } from "@/components/ui/chip";
import { Text } from "@/components/ui/text";
import type { DraftCheck } from "@/lib/editor";

/** HOOK.md as OpenClaw reads it, and as its page will show it. */
export function Preview({
  check: { name, emoji, description, events, requires, body },
}: {
  check: DraftCheck;
}) {
  return (
    <section aria-label="Preview" className="card overflow-hidden">
      <div className="space-y-2.5 p-4">
        <div className="flex items-center gap-3">
          <HookIcon hook={{ emoji }} />
          <h2 className="min-w-0 flex-1 font-semibold">{name}</h2>
          <span className="text-xs text-muted">Preview</span>
        </div>
        {description && (
          <p className="text-muted">
            <Text>{description}</Text>
          </p>
        )}
        <EventChips events={events} />
        {requires.map(({ label, names }) => (
          <p key={label} className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
            {label}
            {names.map((name, index) => (
              <Chip key={index} className="text-ink">
                {name}
              </Chip>
            ))}
          </p>
        ))}
      </div>
      {body.trim() && (
        <div
          role="group"
          aria-label="Text"
          tabIndex={0}
          className="max-h-[50dvh] overflow-y-auto border-t -outline-offset-2"
        >
          <Markdown>{body}</Markdown>
        </div>
      )}
    </section>
  );
}
