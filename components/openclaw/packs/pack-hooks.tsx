import { useReport } from "@/components/api/client";
import { VerdictLabel } from "@/components/hooks/hook-parts";
import { hookUrl } from "@/components/hooks/search-params";
import { Link } from "@/components/ui/link";
import { Text } from "@/components/ui/text";
import type { Pack } from "@/lib/packs";

export function PackHooks({ pack }: { pack: Pack }) {
  const known = useReport().data?.hooks;
  return (
    <ul aria-label="Hooks" className="space-y-1 text-[13px] leading-5">
      {pack.hooks.map(({ name, id }) => {
        const hook = known?.find((it) => it.id === id);
        return (
          <li key={name} className="flex flex-wrap items-center gap-x-3">
            {id === null ? (
              <>
                <span className="font-medium">{name}</span>
                <span className="text-muted">No longer in the folder</span>
              </>
            ) : (
              <Link href={hookUrl(id)} prefetch={false} className="link font-medium">
                {name}
              </Link>
            )}
            {hook && (
              <>
                <VerdictLabel verdict={hook.verdict} />
                <span className="min-w-0 text-muted">
                  <Text>{hook.reason}</Text>
                </span>
              </>
            )}
          </li>
        );
      })}
    </ul>
  );
}
