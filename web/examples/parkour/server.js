import { init } from 'voxstep';
import { Authority } from 'voxstep/net';
import { serveWebSockets } from 'voxstep/net/node';
import { buildCourse, checkpoints } from './course.js';
import { game, runOf } from './game.js';

/** Runs one race for everyone who opens a WebSocket to /play on this HTTP server. */
export async function hostGame(server) {
  await init();
  // Each racer has a number, which gives a name and a colour, and travels as the tag of its body.
  const [numberOfKey, numberOfBody] = [new Map(), new Map()];
  let racers = 0;
  const options = { game, spawn: checkpoints[0].position, viewDistance: 256 };
  const authority = new Authority(buildCourse(), { ...options, tagOf: (id) => numberOfBody.get(id) });

  // The five fastest racers. Only the server's own clock counts, so no client can claim a time.
  let bestTimes = [];
  const tell = (link, finish) => link.send(Buffer.from(JSON.stringify({ bestTimes, finish })));

  function connect(send, { key }) {
    const link = authority.connect(send, { onClose: () => numberOfBody.delete(link.player.id) });
    if (numberOfKey.size > 10_000) numberOfKey.clear(); // Anyone can make up keys.
    if (!numberOfKey.has(key)) numberOfKey.set(key, ++racers);
    numberOfBody.set(link.player.id, numberOfKey.get(key));
    link.player.reportsEvents = true;
    tell(link);
    return link;
  }

  function step() {
    authority.step();
    for (const { player } of authority.links) {
      const { startedAt, finishedAt } = runOf(player);
      if (!finishedAt || finishedAt !== authority.tick - 1) continue;
      const finish = { racer: numberOfBody.get(player.id), ticks: finishedAt - startedAt };
      const times = [...bestTimes, finish].sort((a, b) => a.ticks - b.ticks);
      const isBestOfItsRacer = (time) => time === times.find(({ racer }) => racer === time.racer);
      bestTimes = times.filter(isBestOfItsRacer).slice(0, 5);
      for (const link of authority.links) tell(link, finish);
    }
  }

  serveWebSockets(authority, { server, path: '/play', connect, step });
}
