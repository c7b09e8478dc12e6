/** Proxies drop a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000;

const HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

/** Server-sent events, pulled from their source only as fast as the client reads. */
export function eventStream(
  open: (signal: AbortSignal) => AsyncIterator<{ type: string; id?: number }>,
): Response {
  const left = new AbortController();
  const events = open(left.signal);
  const encoder = new TextEncoder();
  let keepAlive: NodeJS.Timeout | undefined;

  function finish() {
    clearInterval(keepAlive);
    left.abort();
  }

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      // The first comment also sends the headers, so that the client knows it is connected.
      const comment = () => controller.enqueue(encoder.encode(":\n\n"));
      comment();
      keepAlive = setInterval(comment, KEEP_ALIVE_MS);
    },
    async pull(controller) {
      const next = await events.next().catch((error: unknown) => {
        finish();
        throw error;
      });
      if (left.signal.aborted) return;
      if (next.done) {
        finish();
        controller.close();
        return;
      }
      const id = next.value.id === undefined ? "" : `id: ${next.value.id}\n`;
      controller.enqueue(encoder.encode(`${id}data: ${JSON.stringify(next.value)}\n\n`));
    },
    cancel: finish,
  });
  return new Response(body, { headers: HEADERS });
}
