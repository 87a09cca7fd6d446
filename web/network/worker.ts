// The authority of the sandbox's network mode. It gets a scene, and from then on bytes.
import { init } from '../../wasm/core/index.js';
import { SceneHost } from '../../wasm/runtime/host/scene-host.js';
import { startTicking } from '../../wasm/runtime/net/ticker.js';
import type { Scene } from '../../wasm/runtime/scene/index.js';

async function serve(scene: Scene): Promise<void> {
  await init();
  const host = new SceneHost(scene);
  const link = host.join((bytes) => postMessage(bytes), { role: 'owner' });
  onmessage = ({ data }) => link.receive(data);
  startTicking(
    () => host.simulation.world.rules.tickRate,
    () => host.step(),
  );
}

onmessage = ({ data }) => {
  onmessage = null;
  // A rejection would not reach the page, and an error does.
  serve(data).catch(reportError);
};
