import clsx from "clsx";
import { Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { isUsable, SKILL_SOURCES, SKILL_VERDICTS, sourceLabel, type Skill } from "@/lib/skills";
import { listOf } from "@/lib/text";
import { ShippedHooks, SkillIcon, SkillLink, SkillSwitch, SkillVerdict, toneOf } from "./skill-parts";

/** The link's box covers the card or row. Whatever else takes the pointer is positioned above it. */
const COVER = "rounded-xs after:absolute after:inset-0";

export function SkillCard({ skill }: { skill: Skill }) {
  const [first, ...rest] = skill.rivals;
  const hidden = first?.id === skill.id ? rest.map(({ source }) => SKILL_SOURCES[source].toLowerCase()) : [];
  // A skill can be ready and still be in trouble, and then its verdict is no warning.
  const trouble = isUsable(skill) ? skill.problems[0] : undefined;
  return (
    <article aria-label={skill.name} className="card relative flex flex-col gap-2 p-4 hover:border-edge/60">
      <div className="flex items-start gap-2.5">
        <SkillIcon skill={skill} />
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">
            <SkillLink id={skill.id} className={COVER}>
              {skill.name}
            </SkillLink>
          </h2>
          <p className="text-xs text-muted">
            {sourceLabel(skill)}
            {hidden.length > 0 && ` · shadows ${listOf([...new Set(hidden)])}`}
          </p>
        </div>
        <div className="mt-2">
          <SkillSwitch skill={skill} />
        </div>
      </div>
      <p className="line-clamp-2 text-muted">
        <Text>{skill.description}</Text>
      </p>
      <ShippedHooks hooks={skill.hooks} />
      <div className="mt-auto pt-1">
        <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 border-t pt-2.5">
          <SkillVerdict skill={skill} />
          <p className={clsx("text-xs", trouble?.severity === "warning" ? "text-warning" : "text-muted")}>
            <Text>{trouble?.summary ?? skill.reason}</Text>
          </p>
        </div>
      </div>
    </article>
  );
}

/** One of the dozens that come with OpenClaw. */
export function SkillRow({ skill }: { skill: Skill }) {
  return (
    <li className="relative flex items-center gap-2.5 rounded-lg px-2 py-1.5 hover:bg-inset">
      <span role="img" aria-label={SKILL_VERDICTS[skill.verdict].label}>
        <ToneIcon tone={toneOf(skill)} />
      </span>
      <div className="min-w-0 flex-1">
        <SkillLink id={skill.id} className={clsx(COVER, "font-medium")}>
          {skill.name}
        </SkillLink>
        <p className="truncate text-xs text-muted">
          <Text>{isUsable(skill) ? skill.description : skill.reason}</Text>
        </p>
      </div>
      <SkillSwitch skill={skill} />
    </li>
  );
}
