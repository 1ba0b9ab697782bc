"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleAlert, Package } from "lucide-react";
import { useTRPC } from "@/components/api/client";
import { Banner } from "@/components/ui/banner";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { EmptyState, Pending } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { isUnderWay, type Pack, type PacksView as View } from "@/lib/packs";
import { InstallForm } from "./install-form";
import { JobPanel } from "./job-panel";
import { PackRow } from "./pack-row";

/** Those that need attention come first, and mere records last. */
const ORDER: Pack["state"][] = ["missing", "installed", "removed"];

export function PacksView() {
  const { data, error, refetch } = useQuery(useTRPC().packs.view.queryOptions());
  return (
    <div className="flex max-w-4xl flex-col gap-4">
      <Breadcrumb>Packs</Breadcrumb>
      <div>
        <h1 className="page-title">Hook packs</h1>
        <p className="text-muted">
          Hooks that come as a package. Installing one leaves your other hooks as they are.
        </p>
      </div>
      {data ? (
        <Packs {...data} />
      ) : (
        <Pending what="the packs" error={error} retry={refetch} className="card" />
      )}
    </div>
  );
}

function Packs({ packs, job, unavailable, fault }: View) {
  const isBusy = job !== null && isUnderWay(job);
  return (
    <>
      <InstallForm unavailable={unavailable} isBusy={isBusy} />
      {job && <JobPanel key={job.id} job={job} pack={packs.find(({ id }) => id === job.review?.id)} />}
      {fault ? (
        <Banner tone="bad" icon={CircleAlert} title="Installed packs are unknown">
          <Text>{`OpenClaw's database cannot be read: ${fault}.`}</Text>
        </Banner>
      ) : packs.length === 0 ? (
        !job && (
          <EmptyState icon={Package} title="No pack is installed">
            <Text>
              {
                "A pack is a package of hooks, whose `package.json` lists their folders under `openclaw.hooks`."
              }
            </Text>
            {!unavailable && " Name one above, and review its hooks before it is installed."}
          </EmptyState>
        )
      ) : (
        <section aria-label="Packs" className="card divide-y">
          {packs
            .toSorted((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state))
            .map((pack) => (
              <PackRow key={pack.id} pack={pack} unavailable={unavailable} isBusy={isBusy} />
            ))}
        </section>
      )}
    </>
  );
}
