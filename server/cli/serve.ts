import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { createDemoHome, demoDataDir } from "@/server/demo";
import { Failure } from "@/server/errors";
import { showPath } from "@/server/host";
import { parseAllowedHosts } from "@/server/http/allowed-hosts";
import { startServer } from "@/server/http/server";
import { signInToken } from "@/server/http/token";
import type { Program } from "@/server/program";
import { programs } from "@/server/programs";
import { Registry } from "@/server/registry";
import { openTelemetry } from "@/server/telemetry/telemetry";
import { notFound } from "./choice";
import { dataDirOf, interruption, thisHost, type CommonOptions } from "./options";
import { paint, plain, print } from "./terminal";

interface ServeOptions extends CommonOptions {
  port: number;
  open: boolean;
  dev?: boolean;
  allowedHost?: string[];
}

/** The programs that are installed or, if none is or it was asked for, the demo of them all. */
function whatToServe(preferred: Program, options: CommonOptions) {
  const host = thisHost();
  const located = programs.map((program) => ({ program, site: program.locate(options) }));
  const found = located.filter(({ site }) => site.isInstalled || site.hasRemotes);
  if (found.length > 0 && !options.demo) {
    if (!found.some(({ program }) => program === preferred))
      throw new Failure("not-found", notFound(preferred, options));
    const dirs = found.map(({ site }) => (site.isInstalled ? showPath(host, site.dir) : "remote gateways"));
    return { found, dataDir: dataDirOf(host), demo: null, greeting: [`Reading ${dirs.join(" and ")}.`] };
  }

  const home = createDemoHome();
  const asked = options.demo === true;
  const missing = asked ? [] : programs.map((program) => notFound(program, options));
  return {
    found: programs.map((program) => ({
      program,
      site: { offers: () => Promise.resolve([program.demo(home)]) },
    })),
    dataDir: demoDataDir(home),
    demo: {
      asked,
      sought: programs.map(({ name }) => name),
      lookedIn: located.flatMap(({ site }) => site.lookedIn),
    },
    greeting: [...missing, "This is a demo, with sample data."],
  };
}

export async function serve(preferred: Program, options: ServeOptions) {
  const { port, dev = false, readOnly = false } = options;
  const allowedHosts = parseAllowedHosts([
    ...(options.allowedHost ?? []),
    process.env.HOOKSCOPE_ALLOWED_HOSTS,
  ]);
  const interrupted = interruption();
  const { found, dataDir, demo, greeting } = whatToServe(preferred, options);

  // V8 would let the heap reach four times what is in use before it collects, and a flood of events gets it there.
  // With much less room than this, the blobs that a search reads would start a full collection each.
  setFlagsFromString("--heap-growing-percent=80");
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const token = signInToken(dataDir, process.env.HOOKSCOPE_TOKEN);
  const telemetry = await openTelemetry(thisHost(), demo !== null);
  const registry = new Registry({ found, defaultKey: preferred.id, readOnly, demo, telemetry });
  try {
    // What keeps the default from starting is said here and not on a page.
    await registry.open(null);
    const server = await startServer({ registry, port, token, allowedHosts, dev });
    const signIn = `/?token=${encodeURIComponent(token)}`;
    const link = server.url + signIn;
    const links = [link, ...allowedHosts.map((name) => `https://${name}${signIn}`)];
    for (const line of greeting) print(plain(line));
    telemetry.start((line) => print(plain(line)));
    print(`\n${links.map((it) => `  ${paint("strong", it)}\n`).join("")}\nPress Ctrl-C to stop.`);

    // Where no browser opens, the printed link still works.
    if (options.open && process.stdout.isTTY)
      void import("open").then(({ default: open }) => open(link)).catch(() => undefined);
    if (!demo) await registry.startRecording();
    if (!interrupted.aborted) await once(interrupted, "abort");
    await server.close();
  } finally {
    telemetry.stop();
    await registry.close();
  }
  // Next leaves timers and workers behind.
  process.exit();
}
