import { once } from "node:events";
import { showPath } from "@/server/host";
import { startServer } from "@/server/http/server";
import { signInToken } from "@/server/http/token";
import { isInstalled, locate, notInstalled } from "@/server/openclaw/locate";
import { startRuntime } from "@/server/runtime";
import { interruption, setUp, type CommonOptions } from "./options";
import { paint, plain, print } from "./terminal";

interface ServeOptions extends CommonOptions {
  port: number;
  open: boolean;
  dev?: boolean;
}

export async function serve(options: ServeOptions) {
  const { port, dev = false, readOnly = false } = options;
  const interrupted = interruption();
  const real = await setUp({ ...options, demo: false });
  const paths = locate(real.host);
  const demo =
    options.demo || !isInstalled(paths) ? { asked: options.demo === true, lookedIn: paths.lookedIn } : null;
  const setup = demo ? await setUp({ demo: true }) : real;

  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const token = signInToken(setup.dataDir, process.env.HOOKSCOPE_TOKEN);
  const runtime = await startRuntime({ ...setup, readOnly, demo });
  const stopTrickle = setup.sample?.trickle();
  try {
    const server = await startServer({ context: runtime, port, token, dev });
    const link = `${server.url}/?token=${encodeURIComponent(token)}`;
    if (demo && !demo.asked) print(plain(notInstalled(real.host, paths)));
    print(
      demo ? "This is a demo, with sample data." : plain(`Reading ${showPath(real.host, paths.stateDir)}.`),
    );
    print(`\n  ${paint("strong", link)}\n\nPress Ctrl-C to stop.`);

    // Where no browser opens, the printed link still works.
    if (options.open && process.stdout.isTTY)
      void import("open").then(({ default: open }) => open(link)).catch(() => undefined);
    if (!interrupted.aborted) await once(interrupted, "abort");
    await server.close();
  } finally {
    stopTrickle?.();
    await runtime.close();
  }
  // Next leaves timers and workers behind.
  process.exit();
}
