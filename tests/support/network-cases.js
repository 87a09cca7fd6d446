// The cases that the network's targets are stated for. Each is a scene and the controls of its players.
import { Network, seededRandom } from './network.js';

const wall = (from, to) => ({ fill: 'stone', from, to });

function yard(radius) {
  return [
    wall([-radius - 1, -3, -radius - 1], [radius, 3, radius]),
    { fill: 'air', from: [-radius, 0, -radius], to: [radius - 1, 3, radius - 1] },
  ];
}

const yawTowards = ({ x, z }, [toX, toZ]) => (Math.atan2(toX - x, z - toZ) * 180) / Math.PI;

/** Walks from one random place within `radius` to the next. As with a mouse, the yaw differs in every tick. */
export function roam(seed, radius, buttons = () => ({})) {
  const random = seededRandom(seed);
  let [goal, held, ticks] = [undefined, {}, 0];
  return ({ client: { player } }) => {
    const { x, z } = player.position;
    if (ticks++ % 100 === 0 || Math.hypot(goal[0] - x, goal[1] - z) < 1)
      goal = [0, 1].map(() => radius * (2 * random() - 1));
    if (random() < 0.1) held = buttons(random);
    return { forward: 1, yaw: yawTowards({ x, z }, goal) + 6 * (random() - 0.5), ...held };
  };
}

/** Goes through the doorway, turns round and comes back, for ever. */
function shove(seed, side) {
  const random = seededRandom(seed);
  return ({ client: { player } }) => {
    const { x, z } = player.position;
    if (side * (z - 0.5) < -1.5) side = -side;
    const goal = side * (z - 0.5) > 0.8 ? [0.5, 0.5] : [0.5, 0.5 - 2 * side];
    return { forward: 1, yaw: yawTowards({ x, z }, goal) + 6 * (random() - 0.5) };
  };
}

const anyButtons = (random) => ({
  strafe: random() < 0.3 ? 2 * random() - 1 : 0,
  jump: random() < 0.5,
  sneak: random() < 0.15,
  sprint: random() < 0.4,
  usingItem: random() < 0.1,
});

/** The floor is tiled with these, and they stand on it or fill it as suits them. */
export const everyKind = {
  floors: ['ice', 'blue_ice', 'mud', 'path', 'water', 'lava'],
  standing: ['slab', 'stairs_north', 'fence', 'ladder', 'cobweb', 'carpet', 'stone'],
};

function patchwork() {
  const kinds = [...everyKind.floors, ...everyKind.standing];
  return Array.from({ length: 36 }, (_, i) => {
    const [x, z, fill] = [3 * (i % 6) - 9, 3 * Math.floor(i / 6) - 9, kinds[i % kinds.length]];
    return everyKind.floors.includes(fill)
      ? { fill, from: [x, -1, z], to: [x + 2, -1, z + 2] }
      : { fill, from: [x, 0, z], to: [x + 1, 0, z] };
  });
}

const herd = (type, count, radius, more) => ({
  type,
  count,
  at: [0, 0, 0],
  range: [radius, 0, radius],
  ...more,
});

export const cases = {
  alone: (seed) => ({
    scene: { build: [...yard(9), ...patchwork()], player: { at: [0.5, 3, 0.5] } },
    players: [roam(seed, 9, anyButtons)],
  }),
  idleCows: (seed) => ({
    scene: { build: yard(5), creatures: [herd('cow', 40, 4.5, { behaviour: 'idle' })] },
    players: [roam(seed, 4.5)],
  }),
  wanderers: (seed) => ({
    scene: {
      build: yard(7),
      creatures: [herd('cow', 20, 6.5), herd('pig', 10, 6.5), herd('villager', 10, 6.5)],
    },
    players: [roam(seed, 6.5)],
  }),
  doorway: (seed) => ({
    scene: {
      build: [...yard(5), wall([-5, 0, 0], [4, 3, 0]), { fill: 'air', from: [0, 0, 0], to: [0, 1, 0] }],
      player: { at: [0.5, 0, 0.5] },
    },
    players: [shove(seed, 1), shove(seed + 100, -1)],
  }),
  /** Fifty bodies that follow the player by `goTo`. */
  chasers: (seed) => ({
    scene: { build: yard(10), creatures: [herd('chaser', 50, 9)] },
    players: [roam(seed, 9.5)],
  }),
  /** Fifty bodies that walk to and fro. */
  walkers: (seed) => {
    const random = seededRandom(seed);
    const place = () => [0, 1].map(() => 30 * random() - 15);
    const creatures = Array.from({ length: 50 }, () => {
      const route = [place(), place(), place()];
      return { type: 'villager', at: [route[2][0], 0, route[2][1]], route };
    });
    return { scene: { build: yard(16), creatures }, players: [roam(seed, 15)] };
  },
};

/** A network that is ready to run a case. `voxstep` holds `Authority`, `Predictor` and `createSimulation`. */
export function setUpCase(voxstep, name, { seed = 1, ...peer } = {}) {
  const { scene, players } = cases[name](seed);
  const simulation = voxstep.createSimulation({ seed, player: { at: [0.5, 0, 0.5] }, ...scene });
  const network = new Network(new voxstep.Authority(simulation.world), voxstep.Predictor, seed);
  for (const controls of players)
    network.join({ controls, link: { player: simulation.addPlayer() }, ...peer });
  network.beforeTick = () => simulation.prepareTick(network.peers.map(({ link }) => link.player));
  return network;
}
