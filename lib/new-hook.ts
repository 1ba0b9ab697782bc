import * as z from "zod";
import { TEMPLATE_IDS } from "./templates";

export const SYSTEMS = ["darwin", "linux", "win32"] as const;

const RESERVED = /^(con|prn|aux|nul|(com|lpt)[\d¹²³]|node_modules|constructor|prototype)$/i;

/** Why a name cannot be that of a folder and of a config key on every system, if it cannot. */
export function nameFault(name: string): string | null {
  if (name === "") return "Give the hook a name.";
  if (name.length > 64) return "A name has at most 64 characters.";
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(name))
    return "A name has only letters, digits, `-` and `_`, and starts with a letter or a digit.";
  return RESERVED.test(name)
    ? `\`${name}\` is reserved by Windows or JavaScript. Choose another name.`
    : null;
}

const line = (what: string, max: number) =>
  z
    .string()
    .trim()
    .max(max, `${what} has at most ${max} characters.`)
    .regex(/^[^\p{Cc}\u2028\u2029]*$/u, `${what} is one line of text.`);

const words = (pattern: RegExp, fault: string) => z.array(z.string().max(200).regex(pattern, fault)).max(50);

/** The managed folder, or the workspace of `agent`. */
export const newHookPlace = z.object({
  name: z.string().max(1000),
  place: z.enum(["managed", "workspace"]).default("managed"),
  agent: z.string().max(200).optional(),
});

/** What is left out is the template's. */
export const newHook = newHookPlace.extend({
  template: z.enum(TEMPLATE_IDS).default("blank"),
  emoji: line("An emoji", 32).optional(),
  description: line("A description", 500).optional(),
  events: words(/^[\w:.-]+$/, "An event is written like `command:new`.")
    .min(1, "Choose at least one event.")
    .optional(),
  bins: words(/^[\w.+-]+$/, "A program is named without a path or spaces, such as `git`.").default([]),
  env: words(/^[A-Za-z_]\w*$/, "A variable is named without its value, such as `API_KEY`.").default([]),
  config: words(/^[\w-]+(\.[\w-]+)*$/, "A config path is written like `browser.enabled`.").default([]),
  os: z.array(z.enum(SYSTEMS, "A system is `darwin`, `linux` or `win32`.")).max(SYSTEMS.length).default([]),
  on: z.boolean().default(false),
});

export type NewHook = z.output<typeof newHook>;
export type NewHookPlace = z.output<typeof newHookPlace>;

/** What would come of a name in a place. */
export interface NameCheck {
  /** The id that the hook would have. */
  id: string;
  fault: string | null;
  /** It would shadow another hook, be shadowed, or share its switch. */
  clash: string | null;
}
