import { TEMPLATE_IDS, TEMPLATES, type TemplateId } from "@/lib/templates";

interface TemplatePickerProps {
  value: TemplateId;
  onChange: (template: TemplateId) => void;
}

export function TemplatePicker({ value, onChange }: TemplatePickerProps) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-xs font-medium">Start from</legend>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(12rem,100%),1fr))] gap-2">
        {TEMPLATE_IDS.map((id) => (
          <label
            key={id}
            className="card flex cursor-pointer items-start gap-2 px-3 py-2.5 hover:bg-inset has-checked:border-accent has-checked:bg-accent/8"
          >
            <input
              type="radio"
              name="template"
              aria-label={TEMPLATES[id].label}
              aria-describedby={`template-${id}`}
              checked={id === value}
              onChange={() => onChange(id)}
              className="mt-1 shrink-0 accent-accent"
            />
            <span className="min-w-0">
              <span className="block text-[13px] font-semibold">{TEMPLATES[id].label}</span>
              <span id={`template-${id}`} className="block text-xs text-muted">
                {TEMPLATES[id].summary}
              </span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
