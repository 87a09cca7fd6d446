import { init } from 'voxstep';
import { readPage } from '../../wasm/runtime/cli/server/files.ts';
import { listen } from '../../wasm/runtime/cli/server/listen.ts';
import { SceneHost } from '../../wasm/runtime/host/scene-host.ts';

/** What `voxstep serve` runs, in this process and on a free loopback port, so that a test can look inside. */
export async function startServer(scene, folder, { allowedMode, ...options } = {}) {
  await init();
  const host = new SceneHost(scene, { allowedMode });
  const { world } = host.simulation;
  const limits = { maxPlayers: 8, maxPerAddress: 8, heartbeatSeconds: 60 };
  const settings = { host: '127.0.0.1', port: 0, origins: [], ...limits, ...options };
  const listener = await listen(host, await readPage(folder), settings);
  let stopTicking;
  const ticking = listener.tickUntil(new Promise((resolve) => (stopTicking = resolve)));
  return {
    url: listener.url,
    host,
    world,
    blockAt: (x, y, z) => world.blocks[world.getBlock({ x, y, z })].name,
    async close() {
      stopTicking();
      await ticking;
      await listener.close();
      world.dispose();
    },
  };
}
