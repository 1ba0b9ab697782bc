import { listParked } from "@/server/claude-code/parked-list";
import { claudeCodeProcedure } from "../trpc";

export const parked = claudeCodeProcedure.query(({ ctx }) => listParked(ctx.claudeCode.dataDir));
