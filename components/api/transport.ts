export const API_URL = "/api/trpc";

export const OUTAGES = {
  unreachable: {
    title: "Hookscope is not answering",
    remedy: "Start it again with `npm start` or `hookscope`.",
  },
  "signed-out": {
    title: "You are signed out",
    remedy: "Open the sign-in link that Hookscope printed in its terminal.",
  },
} as const;

export type Outage = keyof typeof OUTAGES;

class OutageError extends Error {
  constructor(readonly outage: Outage) {
    super(`${OUTAGES[outage].title}. ${OUTAGES[outage].remedy}`);
  }
}

/** Puts into words the two failures that never reach the API. */
export async function fetchApi(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new OutageError("unreachable");
  });
  if (response.status === 401) throw new OutageError("signed-out");
  return response;
}

/** A broken event stream does not say why it broke, so this asks. Null if the server is well. */
export function findOutage(): Promise<Outage | null> {
  return fetchApi(`${API_URL}/status`).then(
    () => null,
    (error: unknown) => (error instanceof OutageError ? error.outage : "unreachable"),
  );
}
