import { isUnsafe } from "../env/blocked";
import type { SkillFolder } from "./folder";

/** Names that OpenClaw treats as secrets. It also knows those of its providers, which mostly end alike. */
const SECRET_NAME = /(API_KEY|TOKEN|PASSWORD|PRIVATE_KEY|SECRET|_ADMIN_KEY|^AWS_SECRET_KEY)$/i;

/** Why OpenClaw keeps a variable of a skill's entry out of the run's environment, if it does. */
export function whyWithheld({ manifest, primaryEnv }: SkillFolder, name: string): string | null {
  if (isUnsafe(name.toUpperCase()))
    return "OpenClaw never takes a variable of this name from a skill's entry";
  const isDeclared = name === primaryEnv || manifest.requires.env.includes(name);
  return SECRET_NAME.test(name) && !isDeclared
    ? "Its name looks like a secret's, and the skill declares it in neither `requires.env` nor `primaryEnv`"
    : null;
}
