import { BookOpen, SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { FilterButtons } from "@/components/ui/filter-buttons";
import { ListSelect } from "@/components/ui/list-select";
import { ProblemList } from "@/components/problems/problem-list";
import { Button } from "@/components/ui/button";
import { SearchField } from "@/components/ui/search-field";
import { EmptyState } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import { isUsable, searchSkills, SKILL_FILTERS, SKILL_SOURCES } from "@/lib/skills";
import type { Skill, SkillReport } from "@/lib/skills";
import { count } from "@/lib/text";
import { skillParams } from "./search-params";
import { SkillCard, SkillRow } from "./skill-card";

const GRID = "grid grid-cols-[repeat(auto-fill,minmax(min(20rem,100%),1fr))]";
const HOW_TO_ADD =
  "A skill is a folder with a `SKILL.md`. Put one under `skills/` in the state folder or a workspace, and it will appear here.";

export function SkillList({ report }: { report: SkillReport }) {
  const [{ q, filter, source }, setParams] = useQueryStates(skillParams);
  const found = searchSkills(report.skills, q).filter((skill) => !source || skill.source === source);
  const shown = found.filter(SKILL_FILTERS[filter].admits);
  const own = shown.filter(({ stock }) => !stock);
  const isNarrowed = q !== "" || filter !== "all" || source !== null;
  const outside = <ProblemList label="Problems outside these skills" problems={report.problems} />;

  if (report.skills.length === 0) {
    return (
      <>
        {outside}
        <EmptyState icon={BookOpen} title="No skills were found">
          <Text>{report.roots.length > 0 ? HOW_TO_ADD : report.basis}</Text>
        </EmptyState>
        <Roots roots={report.roots} />
      </>
    );
  }
  return (
    <>
      <p className="-mt-4 text-muted">
        {report.skills.filter(isUsable).length} of {count(report.skills.length, "skill")} can be used.{" "}
        <Text>{report.basis}</Text>
      </p>
      <Filters report={report} found={found} />
      {outside}
      {shown.length === 0 && (
        <EmptyState
          icon={SearchX}
          title={filter === "attention" && !q ? "No skill needs attention" : "No skill matches"}
          action={
            <Button onClick={() => void setParams({ q: null, filter: null, source: null })}>
              Show all skills
            </Button>
          }
        >
          Search looks at names, descriptions, sources, requirements and hooks.
        </EmptyState>
      )}
      <div className={`${GRID} gap-3 empty:hidden`}>
        {own.map((skill) => (
          <SkillCard key={skill.id} skill={skill} />
        ))}
      </div>
      <Stock skills={shown.filter(({ stock }) => stock)} open={isNarrowed || own.length === 0} />
      <Roots roots={report.roots} />
    </>
  );
}

function Filters({ report: { agent, agents, skills }, found }: { report: SkillReport; found: Skill[] }) {
  const [{ q, filter, source }, setParams] = useQueryStates(skillParams);
  const sources = Object.entries(SKILL_SOURCES).filter(
    ([id]) => id === source || skills.some((skill) => skill.source === id),
  );
  return (
    <div className="flex flex-wrap gap-2">
      <SearchField
        label="Filter skills"
        value={q}
        onChange={(q) => void setParams({ q })}
        className="w-full sm:w-56"
      />
      <FilterButtons
        filters={SKILL_FILTERS}
        value={filter}
        countOf={(id) => found.filter(SKILL_FILTERS[id].admits).length}
        onChange={(filter) => void setParams({ filter })}
      />
      <div className="flex max-w-full flex-wrap gap-2 sm:ml-auto">
        <ListSelect label="Source" value={source} onChange={(source) => void setParams({ source })}>
          <option value="">Any source</option>
          {sources.map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </ListSelect>
        {agents.length > 1 && (
          <ListSelect label="Agent" value={agent} onChange={(agent) => void setParams({ agent })}>
            {agents.map((id) => (
              <option key={id} value={id}>{`Agent: ${id}`}</option>
            ))}
          </ListSelect>
        )}
      </div>
    </div>
  );
}

function Stock({ skills, open }: { skills: Skill[]; open: boolean }) {
  if (skills.length === 0) return null;
  // A switch must not move its row, so one that is off stays among those that lack nothing.
  const isEquipped = ({ requirements }: Skill) => Number(requirements.every(({ met }) => met));
  return (
    <details open={open} className="card">
      <summary className="cursor-pointer rounded-xl px-4 py-3">
        <span className="font-semibold">Comes with OpenClaw</span>{" "}
        <span className="ml-1 text-muted">
          {count(skills.length, "skill")}, of which {skills.filter(isUsable).length} can be used
        </span>
      </summary>
      <ul aria-label="Skills that come with OpenClaw" className={`${GRID} gap-x-4 border-t p-2`}>
        {skills
          .toSorted((a, b) => isEquipped(b) - isEquipped(a))
          .map((skill) => (
            <SkillRow key={skill.id} skill={skill} />
          ))}
      </ul>
    </details>
  );
}

function Roots({ roots }: Pick<SkillReport, "roots">) {
  if (roots.length === 0) return null;
  return (
    <details className="card">
      <summary className="cursor-pointer rounded-xl px-4 py-3">
        <span className="font-semibold">Where skills are read from</span>{" "}
        <span className="ml-1 text-muted">For one name, the first of these folders wins</span>
      </summary>
      <ol className="divide-y border-t">
        {roots.map(({ source, dir, skills }, index) => (
          <li key={index} className="flex flex-wrap items-baseline gap-x-4 px-4 py-2 text-[13px]">
            <span className="w-36 font-medium">{SKILL_SOURCES[source]}</span>
            <span className="min-w-0 flex-1 basis-60 text-muted">
              <Path file={dir} />
            </span>
            <span className="text-xs text-muted tabular-nums">{count(skills, "skill")}</span>
          </li>
        ))}
      </ol>
    </details>
  );
}
