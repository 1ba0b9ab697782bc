import { fileSession } from "@acme/crm-client";

export default function register(api) {
  api.on("session_end", ({ sessionId }) => fileSession(sessionId));
}
