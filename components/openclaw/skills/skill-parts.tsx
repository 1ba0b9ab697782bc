import clsx from "clsx";
import { BookOpen } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ComponentProps } from "react";
import { useStatus } from "@/components/api/client";
import { hookUrl } from "@/components/hooks/search-params";
import { ReviewButton } from "@/components/review/review-button";
import { useReview } from "@/components/review/use-review";
import { Chip } from "@/components/ui/chip";
import { IconTile } from "@/components/ui/icon-tile";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import { LockableToggle } from "@/components/ui/toggle";
import { TONE_TEXT, ToneIcon } from "@/components/ui/tone";
import { SKILL_VERDICTS, type ShippedHook, type Skill } from "@/lib/skills";
import { skillParams, skillsUrl } from "./search-params";

export function useSkillAgent(): string | undefined {
  return useQueryStates(skillParams)[0].agent ?? undefined;
}

export function SkillLink({ id, ...props }: { id: string } & Omit<ComponentProps<typeof Link>, "href">) {
  const [params] = useQueryStates(skillParams);
  return <Link href={skillsUrl("/skills", { ...params, skill: id })} prefetch={false} {...props} />;
}

export function SkillIcon({ skill }: { skill: Skill }) {
  return <IconTile emoji={skill.emoji} icon={BookOpen} />;
}

/** A bundled skill that nobody has asked for is at no fault for what it lacks. */
export function toneOf({ verdict, stock }: Skill) {
  return stock && verdict === "missing" ? "off" : SKILL_VERDICTS[verdict].tone;
}

export function SkillVerdict({ skill }: { skill: Skill }) {
  const tone = toneOf(skill);
  return (
    <span className={clsx("inline-flex shrink-0 items-center gap-1.5 font-semibold", TONE_TEXT[tone])}>
      <ToneIcon tone={tone} />
      {SKILL_VERDICTS[skill.verdict].label}
    </span>
  );
}

export function SkillSwitch({ skill: { id, name, on, locked, verdict } }: { skill: Skill }) {
  const review = useReview();
  const agent = useSkillAgent();
  const readOnly = useStatus()?.readOnly;
  if (verdict === "shadowed" || verdict === "skipped") return null;
  return (
    <LockableToggle
      aria-label={name}
      locked={locked ?? readOnly}
      checked={on}
      onCheckedChange={(on) => review({ kind: "skill-switch", id, on, agent })}
    />
  );
}

function standingOf({ installed, obstacle }: ShippedHook): string {
  if (!installed) return obstacle ?? "OpenClaw does not look for hooks in a skill.";
  return installed.differs ? "Installed already, but not the same as the skill's." : "Installed already.";
}

export function ShippedHooks({ hooks }: { hooks: ShippedHook[] }) {
  const agent = useSkillAgent();
  if (hooks.length === 0) return null;
  return (
    <ul aria-label="Hooks in this skill" className="space-y-1.5">
      {hooks.map((hook) => (
        <li key={hook.dir} className="flex items-center gap-2 rounded-lg border px-2.5 py-2 text-xs">
          <ToneIcon tone={hook.installed ? "good" : "warning"} />
          <div className="min-w-0 flex-1">
            <p>
              Ships the hook <Chip>{hook.name}</Chip>
            </p>
            <p className="mt-0.5 text-muted">
              <Text>{standingOf(hook)}</Text>
            </p>
          </div>
          {hook.installed && (
            <Link
              href={hookUrl(hook.installed.id, { agent })}
              prefetch={false}
              className="link relative py-1"
            >
              Open <span className="sr-only">the hook {hook.name}</span>
            </Link>
          )}
          {!hook.installed && !hook.obstacle && (
            <ReviewButton intent={{ kind: "skill-hook", dir: hook.dir, agent }} className="relative">
              Install <span className="sr-only">the hook {hook.name}</span>
            </ReviewButton>
          )}
        </li>
      ))}
    </ul>
  );
}
