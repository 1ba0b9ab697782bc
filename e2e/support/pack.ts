import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { create } from "tar";
import { createHome, type Files } from "./home";
import { hookFiles } from "./layout";

export interface PackDesign {
  name: string;
  version?: string;
  /** Handlers by the hook's name. Each listens to `command:new`. */
  hooks: Record<string, string>;
}

/** A pack's files, below `dir`. */
export function packFiles(dir: string, { name, version = "1.0.0", hooks }: PackDesign): Files {
  const folders = Object.keys(hooks).map((hook) => `./hooks/${hook}`);
  const files = Object.entries(hooks).flatMap(([hook, handler]) =>
    Object.entries(hookFiles(`${dir}/hooks/${hook}`, {}, handler)),
  );
  return {
    [`${dir}/package.json`]: JSON.stringify({ name, version, type: "module", openclaw: { hooks: folders } }),
    ...Object.fromEntries(files),
  };
}

/** Builds a pack in a throwaway folder, and answers with its path. */
export function buildPack(design: PackDesign): string {
  return path.join(createHome(packFiles("package", design)), "package");
}

/** Builds a pack as `npm pack` would, and answers with the archive's path. */
export function buildArchive(design: PackDesign): string {
  const cwd = path.dirname(buildPack(design));
  const file = path.join(cwd, "pack.tgz");
  create({ cwd, file, gzip: true, sync: true }, ["package"]);
  return file;
}

/** An npm registry on loopback for one package. The version that was published last is `latest`. */
export async function startRegistry() {
  const tarballs = new Map<string, Buffer>();
  const versions: Record<string, object> = {};
  let latest: PackDesign | undefined;

  const server = createServer((request, response) => {
    const wanted = decodeURIComponent(request.url ?? "");
    const listing = { name: latest?.name, "dist-tags": { latest: latest?.version }, versions };
    const body = wanted === `/${latest?.name}` ? JSON.stringify(listing) : tarballs.get(wanted);
    response.writeHead(body ? 200 : 404, { "cache-control": "no-store" }).end(body ?? "{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    /** For the `.npmrc` of a test's home. */
    npmrc: `registry=${url}/\nupdate-notifier=false\naudit=false\n`,
    publish(design: Required<PackDesign>) {
      const { name, version } = (latest = design);
      const bytes = readFileSync(buildArchive(design));
      const integrity = `sha512-${createHash("sha512").update(bytes).digest("base64")}`;
      tarballs.set(`/${version}.tgz`, bytes);
      versions[version] = { name, version, dist: { tarball: `${url}/${version}.tgz`, integrity } };
    },
    stop: () => void server.close(),
  };
}
