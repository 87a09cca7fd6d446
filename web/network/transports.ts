import type { Dial } from '../../wasm/runtime/net/client/dialler.js';
import { dialWebSocket } from '../../wasm/runtime/net/client/websocket.js';
import type { Scene } from '../../wasm/runtime/scene/index.js';

/** To an authority of its own in a worker, which runs a copy of the scene. */
export const dialWorker =
  (scene: Scene): Dial =>
  (receive, lost) => {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      lost(event.message ?? 'The worker did not load.');
    };
    worker.postMessage(scene);
    return { send: (bytes) => worker.postMessage(bytes), close: () => worker.terminate() };
  };

/** To the server that this page came from, if it came from one. */
export function dialServer(): Dial | undefined {
  const path = document.querySelector<HTMLMetaElement>('meta[name=voxstep-server]')?.content;
  return path ? dialWebSocket(path) : undefined;
}
