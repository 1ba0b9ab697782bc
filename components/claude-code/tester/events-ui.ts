import type { EventsUi } from "@/components/programs/program-ui";
import { CallTester } from "./call-tester";

export const eventsUi: EventsUi = {
  lifeCycle: "A session’s life cycle",
  recorderAdds: "With it, this page counts every event.",
  fieldsTitle: "Input",
  Panel: CallTester,
};
