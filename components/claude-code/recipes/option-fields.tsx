import { CheckChip, toggled } from "@/components/ui/check-chip";
import { CheckField } from "@/components/claude-code/form/check-field";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { STARTS, WAITS, type Recipe } from "@/lib/claude-code/recipes";

const MOMENTS = {
  permission_prompt: "For permission",
  idle_prompt: "For your next prompt",
  elicitation_dialog: "For an MCP server’s question",
  startup: "New session",
  resume: "Resumed session",
  clear: "After /clear",
  compact: "After compaction",
};

const FILE_HINT = "From the project’s folder, or a path that starts with `/` or `~/`.";

interface OptionFieldsProps {
  /** As typed. */
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
  faultOf: (option: string) => string | undefined;
}

export function OptionFields({ recipe, onChange, faultOf }: OptionFieldsProps) {
  const typed = (option: string, value: string) => ({
    value,
    error: faultOf(option),
    onChange: (text: string) => onChange({ ...recipe, [option]: text }),
  });

  switch (recipe.id) {
    case "notify":
      return (
        <>
          <Moments
            label="When Claude waits"
            all={WAITS}
            chosen={recipe.when}
            onChange={(when) => onChange({ ...recipe, when })}
          />
          <Field label="Show it">
            {(control) => (
              <Select
                {...control}
                value={recipe.via}
                onChange={({ target }) =>
                  onChange({ ...recipe, via: target.value === "terminal" ? "terminal" : "desktop" })
                }
              >
                <option value="desktop">On the desktop (macOS, Linux, Windows)</option>
                <option value="terminal">Through the terminal</option>
              </Select>
            )}
          </Field>
          <TextOption
            label="Title"
            hint="The project’s name and Claude’s message follow."
            {...typed("title", recipe.title)}
          />
          <CheckField
            label="Play a sound"
            checked={recipe.sound}
            onChange={(sound) => onChange({ ...recipe, sound })}
          />
        </>
      );
    case "protect-files":
      return (
        <>
          <TextOption
            label="Files to protect"
            rows={4}
            hint="One a line. A name covers files and folders at any depth, in any case. `*` stands for anything, and `!` makes an exception."
            value={recipe.patterns.join("\n")}
            error={faultOf("patterns")}
            onChange={(text) => onChange({ ...recipe, patterns: text.split("\n") })}
          />
          <TextOption
            label="Reason"
            rows={2}
            hint="Claude reads this when an edit is blocked."
            {...typed("reason", recipe.reason)}
          />
        </>
      );
    case "restore-rules":
      return (
        <>
          <TextOption
            label="Rules"
            rows={6}
            hint="Claude reads these word for word after each compaction."
            {...typed("rules", recipe.rules)}
          />
          <TextOption
            label="Rules file"
            hint={`Optional, and read afresh each time. ${FILE_HINT}`}
            {...typed("file", recipe.file)}
          />
        </>
      );
    case "handover":
      return (
        <>
          <TextOption label="Handover file" hint={FILE_HINT} {...typed("file", recipe.file)} />
          <Moments
            label="Read it"
            all={STARTS}
            chosen={recipe.when}
            onChange={(when) => onChange({ ...recipe, when })}
          />
          <TextOption
            label="Introduction"
            rows={2}
            hint="Claude reads this before the file."
            {...typed("introduction", recipe.introduction)}
          />
        </>
      );
  }
}

interface TextOptionProps {
  label: string;
  hint: string;
  rows?: number;
  value: string;
  error: string | undefined;
  onChange: (text: string) => void;
}

function TextOption({ rows, value, onChange, ...field }: TextOptionProps) {
  return (
    <Field {...field}>
      {(control) =>
        rows ? (
          <Textarea
            {...control}
            rows={rows}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        ) : (
          <Input {...control} value={value} onChange={({ target }) => onChange(target.value)} />
        )
      }
    </Field>
  );
}

interface MomentsProps<Moment> {
  label: string;
  all: readonly Moment[];
  chosen: Moment[];
  onChange: (chosen: Moment[]) => void;
}

function Moments<Moment extends keyof typeof MOMENTS>({
  label,
  all,
  chosen,
  onChange,
}: MomentsProps<Moment>) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-xs font-medium">{label}</legend>
      <div className="flex flex-wrap gap-1.5">
        {all.map((moment) => (
          <CheckChip
            key={moment}
            checked={chosen.includes(moment)}
            onChange={() => onChange(toggled(chosen, moment))}
          >
            {MOMENTS[moment]}
          </CheckChip>
        ))}
      </div>
    </fieldset>
  );
}
