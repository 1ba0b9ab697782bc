import { useQueryStates } from "nuqs";
import { detailParams } from "@/components/hooks/search-params";
import { useLeave } from "@/components/review/unsaved-guard";
import { Path } from "@/components/ui/text";
import type { HookFiles } from "@/lib/hook";
import type { Place } from "@/lib/problem";
import { fileName } from "@/lib/text";
import { revealChosenLine } from "./source-view";

/** A place in one of the files on this page opens there. Any other is only named. */
export function PlaceLink({ place, files }: { place: Place; files: HookFiles | undefined }) {
  const [, setParams] = useQueryStates(detailParams);
  const leave = useLeave();
  const isHelper = files?.helpers.includes(place.file);
  const isScript = isHelper || [files?.handler?.path, files?.handler?.realPath].includes(place.file);
  if (!isScript && files?.document?.path !== place.file) return <Path {...place} />;

  async function open() {
    await setParams({
      tab: isScript ? "handler" : "document",
      view: isScript ? null : "raw",
      file: isHelper ? place.file : null,
      line: place.line ?? null,
      variable: null,
    });
    // The line may be the chosen one already, and scrolled out of sight.
    revealChosenLine();
  }

  return (
    <button type="button" className="link text-left" onClick={() => leave(() => void open())}>
      <Path file={fileName(place.file)} line={place.line} />
    </button>
  );
}
