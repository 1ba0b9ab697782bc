import { eventType, type Template } from "./template";

export const blank: Template = ({ name }) => ({
  guide: "Say here what this hook does, and what it needs.",
  handler: `${eventType()}

export default async function handler(event: HookEvent) {
  console.log(\`[${name}] \${event.type}:\${event.action}\`);
}
`,
});
