import { describe, expect, test } from 'vitest';
import { Channel } from '../../../wasm/runtime/net/protocol/channel.js';
import { encodeInput } from '../../../wasm/runtime/net/protocol/messages.js';
import { messageParcel } from '../../../wasm/runtime/net/protocol/parcels.js';
import { holdParcel, viewParcel } from '../../../wasm/runtime/net/protocol/requests.js';
import { distance } from '../../support/network.js';
import { addCow, at, joined, plain, playing, slowLine } from './support.js';

function addWalker(world, position) {
  const walker = addCow(world, position);
  walker.steer({ wish: at(0, 0, 1), speed: 2 });
  return walker;
}

describe.each([
  ['with a game', (options) => playing({}, options)],
  ['without', joined],
])('%s', (_, start) => {
  test.each([1, 0.3])('a walker that comes and goes is where it was drawn at an alpha of %f', (alpha) => {
    const [drawn, rewound] = [[], []];
    const onMessage = () => rewound.push(link.rewind(() => walker.position));
    const { world, network, peer, client, link } = start({ line: slowLine, link: { onMessage } });
    const walker = addWalker(world, at(4, 64, -16));
    network.run(30);
    peer.afterStep = () => {
      drawn.push(client.drawnPosition(client.world.body(walker.id), alpha));
      client.send(Uint8Array.of(1));
    };
    network.run(280);
    expect(rewound.length).toBeGreaterThan(260);
    expect(Math.max(...rewound.map((place, i) => distance(place, drawn[i])))).toBeLessThan(0.03);
  });
});

describe.each([
  ['near', 4],
  ['far', 16],
])('a body that is %s has the size and stance that were drawn', (_, x) => {
  const shapeOf = ({ box: { min, max }, crouching, crawling }) =>
    [max.x - min.x, max.y - min.y, max.z - min.z]
      .map((metres) => metres.toFixed(6))
      .concat(crouching, crawling)
      .join();

  /** Gives how many shapes were seen. */
  function watch(addTarget) {
    const [drawn, rewound] = [[], []];
    function onMessage() {
      const hash = world.hash();
      rewound.push(link.rewind(() => shapeOf(target)));
      expect(world.hash()).toBe(hash);
    }
    const rules = { sneakHeight: 1.5, crawlHeight: 0.6 };
    const { world, network, peer, client, link, stone } = joined(
      { line: slowLine, link: { onMessage } },
      { rules },
    );
    const target = addTarget({ world, network, stone });
    network.run(40);
    peer.afterStep = () => {
      drawn.push(shapeOf(client.world.body(target.id)));
      client.send(Uint8Array.of(1));
    };
    network.run(70);
    expect(rewound).toEqual(drawn.slice(0, rewound.length));
    return new Set(rewound).size;
  }
  const inTurn = (tick, list) => list[Math.floor(tick / 9) % list.length];

  test('as a player that crouches, crawls and grows', () => {
    const shapes = watch(({ world, network }) => {
      const player = world.addPlayer({ position: at(x, 64, 0) });
      const controls = ({ client }) => inTurn(client.tick, [{}, { sneak: true }, {}, { crawl: true }]);
      network.join({ line: slowLine, link: { player }, controls });
      network.beforeTick = () => world.tick === 140 && player.resize({ width: 1, height: 3 });
      return player;
    });
    expect(shapes).toBeGreaterThan(4);
  });

  test('as a creature that lies down, turns, and grows and shrinks where there is no room', () => {
    const shapes = watch(({ world, network, stone }) => {
      const cow = addCow(world, at(x, 64, 0));
      network.beforeTick = () => {
        const [pose, yaw, height] = inTurn(world.tick, [
          ['standing', 0, 1.4],
          ['standing', 0, 0.7],
          ['lying', 0, 2],
          ['lying', 90, 2],
        ]);
        Object.assign(cow, { pose, yaw }).resize({ height });
        world.setBlock(at(x, 65, 0), height === 0.7 && world.tick % 9 < 8 ? stone : 0);
      };
      return cow;
    });
    expect(shapes).toBe(4);
  });
});

describe('afterwards', () => {
  function whileRewound(work) {
    const onMessage = () => work(setting, walkers);
    const setting = joined({ line: slowLine, link: { onMessage } });
    const walkers = [10, 12, 14, 16].map((x) => addWalker(setting.world, at(x, 64, 0)));
    setting.network.run(30);
    setting.client.send(Uint8Array.of(1));
    setting.network.run(10);
  }

  test('the world is as before, also when the function throws', () => {
    expect.assertions(3);
    whileRewound(({ world, link }) => {
      const hash = world.hash();
      expect(link.rewind(() => world.hash())).not.toBe(hash);
      expect(() => link.rewind(() => world.step(-1))).toThrow('ticks');
      expect(world.hash()).toBe(hash);
    });
  });

  test('what the function did to bodies stands', () => {
    expect.assertions(1);
    whileRewound(({ world, link }, [removed, moved, struck, idle]) => {
      const { z } = idle.position;
      link.rewind(() => {
        world.remove(removed);
        moved.position = at(1, 70, 1);
        struck.velocity = at(0, 9, 0);
      });
      const outcome = [
        removed.removed,
        moved.position,
        struck.velocity.y,
        struck.position.z,
        idle.position.z,
      ];
      expect(outcome).toEqual([true, at(1, 70, 1), 9, z, z]);
    });
  });
});

describe('a client that lies', () => {
  /** Sends these parcels and a message, and gives how many seconds of walking the walker was put back. */
  function secondsGained(parcelsFor) {
    const { world, authority, network } = plain();
    const walker = addWalker(world, at(5, 64, -10));
    let seconds;
    const onMessage = () => {
      const { position } = link.player;
      expect(link.rewind(() => link.player.position)).toEqual(position);
      const { x, y, z } = link.rewind(() => walker.position);
      expect([x, y]).toEqual([5, 64]);
      seconds = (walker.position.z - z) / 2;
    };
    const link = authority.connect(() => {}, { onMessage });
    const channel = new Channel(0);
    const run = { firstTick: 0, controls: [] };
    for (let clock = 1; clock < 400 && seconds === undefined; clock++) {
      if (clock === 100) {
        link.player.position = at(2, 64, 0);
        for (const parcel of parcelsFor(walker, link.player)) channel.queue(parcel);
        channel.queue(messageParcel(Uint8Array.of(1)));
      }
      link.receive(encodeInput({ clock, heardTick: 0, run, streamData: channel.load(clock, 512) }));
      network.run(1);
    }
    return seconds;
  }
  /** Says that these bodies were drawn so many metres further along. */
  const view = (shown, predicted, metres, ...bodies) =>
    viewParcel({
      shown,
      predicted,
      heard: 0,
      reshaped: [],
      offsets: new Map(bodies.map(({ id }) => [id, [-3, 2, metres]])),
    });

  test.each([
    ['about the past', () => [view(30, 30)], 1],
    ['about where near bodies and its own were', (...bodies) => [view(30, 30, -50, ...bodies)], 1],
    ['by holding its message back', () => [view(95, 95), holdParcel(160)], 1],
    ['by holding it for ever', () => [view(95, 95), holdParcel(1e12)], 1],
    ['by saying nothing, of a near body', () => [], 0],
    ['about the future', () => [view(1e9, 1e9)], 0],
    ['about the future of near bodies', (walker) => [view(1e9, 1e9, 50, walker)], -0.4],
  ])('%s gains no more than the limit, and nothing off the path', (_, parcelsFor, limit) => {
    expect(secondsGained(parcelsFor)).toBeCloseTo(limit, 1);
  });

  test('cannot fill the server with held messages', () => {
    const link = plain().authority.connect(() => {});
    const send = (number, bytes) => {
      const streamData = { received: 0, fragments: [{ number, isLast: true, bytes }] };
      link.receive(encodeInput({ clock: 1, heardTick: 0, run: { firstTick: 0, controls: [] }, streamData }));
    };
    send(0, holdParcel(100));
    for (let number = 1; number < 2500; number++) send(number, messageParcel(new Uint8Array(1000)));
    expect(link.closeReason).toMatch(/too many parcels wait/);
  });
});
