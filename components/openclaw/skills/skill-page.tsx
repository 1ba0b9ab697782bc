import { useQuery } from "@tanstack/react-query";
import { FileX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useTRPC } from "@/components/api/client";
import { detailParams } from "@/components/hooks/search-params";
import { MarkdownFile } from "@/components/openclaw/document-view";
import { ProblemList } from "@/components/problems/problem-list";
import { useProgram } from "@/components/programs/program-ui";
import { Panel } from "@/components/ui/panel";
import { EmptyState, Pending } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import { ToneIcon } from "@/components/ui/tone";
import { SKILL_SOURCES, sourceLabel, type Skill } from "@/lib/skills";
import { SkillEnvironment } from "./skill-environment";
import { ShippedHooks, SkillIcon, SkillLink, SkillSwitch, SkillVerdict, useSkillAgent } from "./skill-parts";

export function SkillPage({ skill, basis }: { skill: Skill; basis: string }) {
  const agent = useSkillAgent();
  const { lacksFiles } = useProgram();
  const [, setParams] = useQueryStates(detailParams);
  const { data, error, refetch } = useQuery(useTRPC().skills.detail.queryOptions({ id: skill.id, agent }));
  return (
    <>
      <div className="flex items-start gap-3">
        <SkillIcon skill={skill} />
        <div className="min-w-0 flex-1">
          <h1 className="page-title">{skill.name}</h1>
          <p className="text-muted">
            <Text>{skill.description}</Text>
          </p>
        </div>
        <div className="mt-2">
          <SkillSwitch skill={skill} />
        </div>
      </div>
      <ProblemList
        label="Problems"
        problems={skill.problems}
        openTab={({ variable }) => void setParams({ variable })}
      />
      <ShippedHooks hooks={skill.hooks} />
      <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="space-y-3 lg:order-last">
          <Standing skill={skill} basis={basis} />
          <Precedence skill={skill} />
        </div>
        <div className="space-y-3">
          {data?.settings && <SkillEnvironment skill={skill} settings={data.settings} />}
          <section className="card">
            {data?.document ? (
              <MarkdownFile document={data.document} problems={skill.problems} />
            ) : data ? (
              <EmptyState icon={FileX} title="No SKILL.md to show">
                {lacksFiles
                  ? "It is on the gateway’s machine. Run Hookscope there to read it, or to change this skill."
                  : "Its file is refused, or is not among those that Hookscope reads."}
              </EmptyState>
            ) : (
              <Pending what="the skill" error={error} retry={refetch} />
            )}
          </section>
        </div>
      </div>
    </>
  );
}

function Standing({ skill, basis }: { skill: Skill; basis: string }) {
  return (
    <Panel title="Eligibility">
      <div>
        <SkillVerdict skill={skill} />
        <p className="text-[13px] text-muted">
          <Text>{`${skill.reason}.`}</Text>
        </p>
      </div>
      {skill.requirements.length > 0 && (
        <ul aria-label="Requirements" className="space-y-1 border-t pt-3">
          {skill.requirements.map(({ kind, name, met }, index) => (
            <li key={index} className="flex items-center gap-2 text-xs">
              <span role="img" aria-label={met ? "Met" : "Not met"}>
                <ToneIcon tone={met ? "good" : "bad"} />
              </span>
              <code className="min-w-0 flex-1">{name}</code>
              <span className="text-muted">{kind}</span>
            </li>
          ))}
        </ul>
      )}
      <p className="border-t pt-3 text-xs text-muted">
        <Text>{basis}</Text>
      </p>
    </Panel>
  );
}

function Precedence({ skill }: { skill: Skill }) {
  if (skill.rivals.length === 0) {
    return (
      <Panel title="Source">
        <div className="text-[13px]">
          <p className="font-medium">{sourceLabel(skill)}</p>
          <p className="text-muted">
            <Path file={skill.file} />
          </p>
        </div>
      </Panel>
    );
  }
  return (
    <Panel title="Precedence">
      <ol className="space-y-2 text-[13px]">
        {skill.rivals.map(({ id, source, dir }, index) => (
          <li key={id}>
            <p className="flex justify-between gap-2 font-medium">
              {id === skill.id ? (
                `${SKILL_SOURCES[source]} (this one)`
              ) : (
                <SkillLink id={id} className="link">
                  {SKILL_SOURCES[source]}
                </SkillLink>
              )}
              <span className="text-xs font-normal text-muted">{index === 0 ? "In force" : "Shadowed"}</span>
            </p>
            <p className="text-muted">
              <Path file={dir} />
            </p>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
