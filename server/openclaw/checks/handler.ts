import { isError, type Problem } from "@/lib/problem";
import { fileFix, type HookCheck } from "./check";

/** The static check's findings, or else the gateway's: some faults show only when the code runs. */
export const checkHandler: HookCheck = (hook) => {
  const { handler, failure, folder, address } = hook;
  if (failure && handler?.imports !== "no") {
    return [
      {
        code: "load-failed",
        severity: "error",
        summary: failure.slice(0, 120),
        message: `The gateway failed to import the handler, saying: ${failure}. Fix that and restart the gateway, which until then may keep the old code of files that the handler imports.`,
        place: { file: folder.handlerFile ?? folder.manifestFile },
        breaksReload: true,
      },
    ];
  }
  const typeFix = handler?.wantedType
    ? fileFix(hook, "Set the module type", { kind: "module-type", ...address })
    : undefined;
  return (handler?.problems ?? []).map((problem): Problem =>
    isError(problem)
      ? { ...problem, breaksReload: true, fix: problem.code === "handler-module-type" ? typeFix : undefined }
      : problem,
  );
};
