import { usePathname } from "next/navigation";
import { createSerializer, useQueryStates } from "nuqs";
import { use } from "react";
import { modeParams } from "@/components/hooks/mode-params";
import { listParams } from "@/components/hooks/search-params";
import { ProgramControlContext } from "@/components/programs/control";
import { useLeave } from "@/components/review/unsaved-guard";
import { useReview } from "@/components/review/use-review";
import { useQuickSave } from "@/components/review/use-save";
import { useRouter } from "@/components/ui/link";
import type { Action } from "./entries";

const params = { ...listParams, ...modeParams };
const toUrl = createSerializer(params);

export function useAction(): (action: Action) => void {
  const router = useRouter();
  const onList = usePathname() === "/hooks";
  const [{ agent }, setParams] = useQueryStates(params);
  const leave = useLeave();
  const review = useReview();
  const save = useQuickSave();
  const control = use(ProgramControlContext);
  const go = (href: string) => leave(() => router.push(href));

  return (action) => {
    if ("href" in action) go(action.href);
    else if ("review" in action) review(action.review);
    else if ("save" in action) save(action.save);
    else if ("perform" in action) control?.perform(action.perform);
    else if (!onList) go(toUrl("/hooks", { agent, ...action.list }));
    else void setParams(action.list, { scroll: true });
  };
}
