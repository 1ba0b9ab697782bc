import type { HookCheck } from "./check";

/** The static check's findings, or else the gateway's: some faults show only when the code runs. */
export const checkHandler: HookCheck = ({ handler, failure, folder }) => {
  if (!failure || handler?.imports === "no") return handler?.problems ?? [];
  return [
    {
      code: "load-failed",
      severity: "error",
      summary: failure.slice(0, 120),
      message: `The gateway failed to import the handler, saying: ${failure}. Fix that, then restart the gateway or switch any hook.`,
      place: { file: folder.handlerFile ?? folder.manifestFile },
    },
  ];
};
