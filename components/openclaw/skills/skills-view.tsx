"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useTRPC } from "@/components/api/client";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { EmptyState, Pending } from "@/components/ui/states";
import { skillParams, skillsUrl } from "./search-params";
import { SkillList } from "./skill-list";
import { SkillPage } from "./skill-page";

export function SkillsView() {
  const [params] = useQueryStates(skillParams);
  const { agent, skill: id } = params;
  const {
    data: report,
    error,
    refetch,
  } = useQuery(
    useTRPC().skills.report.queryOptions(
      { agent: agent ?? undefined },
      { placeholderData: keepPreviousData },
    ),
  );
  const skill = report?.skills.find((it) => it.id === id);
  const allSkills = skillsUrl("/skills", { ...params, skill: null });

  function body() {
    if (!report) return <Pending what="the skills" error={error} retry={refetch} className="card" />;
    if (!id) return <SkillList report={report} />;
    if (skill) return <SkillPage key={id} skill={skill} basis={report.basis} />;
    return (
      <EmptyState
        icon={SearchX}
        heading="h1"
        title={`No skill is named “${id}”`}
        action={
          <Link href={allSkills} className={buttonClass()}>
            See all skills
          </Link>
        }
      >
        It may have been renamed or removed, or it may be another agent’s.
      </EmptyState>
    );
  }

  return (
    <>
      {id ? (
        <Breadcrumb list="Skills" href={allSkills}>
          {skill?.name ?? id}
        </Breadcrumb>
      ) : (
        <h1 className="page-title">Skills</h1>
      )}
      {body()}
    </>
  );
}
