import { structureLimits } from '../../wasm/runtime/formats/limits.js';

/** A download is given up when nothing has arrived for this long. */
export const silenceSeconds = 20;

/** A browser tells a page nothing of why a fetch failed, so this names what the address makes likely. */
function likelyCause({ protocol, origin }: URL): string {
  if (protocol === 'file:') return ' Browsers let no page read file:// addresses.';
  if (!protocol.startsWith('http') || origin === window.origin) return '';
  const mixed = protocol === 'http:' && location.protocol === 'https:';
  return (
    ` If the address is right, ${origin} must allow this page with the header Access-Control-Allow-Origin (CORS).` +
    (mixed ? ' A page on https also needs an https address.' : '')
  );
}

/** A sentence for a message, since a relative address may not lead where its author thinks. */
export const addressTried = ({ protocol, href }: URL): string =>
  protocol.startsWith('http') ? ` The address was ${href.slice(0, 300)}` : '';

async function receive(url: URL, signal: AbortSignal, onArrival: () => void): Promise<Uint8Array> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    signal.throwIfAborted();
    throw new Error(`It could not be fetched.${likelyCause(url)}${addressTried(url)}`, { cause });
  });
  if (!response.ok)
    throw new Error(
      `The server answered ${response.status} ${response.statusText}`.trim() + `.${addressTried(url)}`,
    );
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, controller) {
      onArrival();
      length += part.length;
      if (length > structureLimits.bytes) controller.error(new Error('Too large'));
      else controller.enqueue(part);
    },
  });
  try {
    return new Uint8Array(await new Response(response.body?.pipeThrough(limit)).arrayBuffer());
  } catch (cause) {
    signal.throwIfAborted();
    const tooLarge = `It is larger than ${structureLimits.bytes / 2 ** 20} MiB.`;
    throw new Error(length > structureLimits.bytes ? tooLarge : 'The download broke off.', { cause });
  }
}

/** Stops at the size limit, whatever the server announced, and when the server falls silent. */
export async function download(url: URL, signal?: AbortSignal): Promise<Uint8Array> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  signal?.addEventListener('abort', () => controller.abort(signal.reason));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const giveUp = (): void =>
    controller.abort(new Error(`The server sent nothing for ${silenceSeconds} seconds.`));
  const waitAgain = (): void => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, silenceSeconds * 1000);
  };
  waitAgain();
  return receive(url, controller.signal, waitAgain).finally(() => clearTimeout(timer));
}
