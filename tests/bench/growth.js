// Jobs whose cost could grow faster than their size. Each gives a turn with the nanoseconds for one of its things.
import { nanoseconds } from './measure.js';

const at = (x, y, z) => ({ x, y, z });
const inRows = (i, y) => at(3 * (i % 200), y, 3 * Math.floor(i / 200));
const size = { width: 0.6, height: 1.8 };
const flyer = { ...size, locomotion: 'flyer', reportsEvents: true };

const timedFor = (things, work) => () => ({ time: nanoseconds(() => things.forEach(work)) / things.length });

export function placingBodies(voxstep, { withRider }) {
  const world = new voxstep.World();
  const bodies = Array.from({ length: 10_000 }, (_, i) =>
    world.addCreature({ position: inRows(i, 300), ...size }),
  );
  if (withRider) world.addPlayer({ position: at(0, 300, 0) }).mount(bodies[0]);
  return timedFor(bodies, (body, i) => (body.position = inRows(i, 301)));
}

export function loadingRiders({ loadScene }, count) {
  const creatures = Array.from({ length: count }, (_, i) => {
    const place = Object.values(inRows(i, 300));
    return [
      { type: 'cow', name: `cow${i}`, at: place },
      { type: 'chicken', at: place, rides: { vehicle: `cow${i}` } },
    ];
  }).flat();
  return () => ({ time: nanoseconds(() => loadScene({ creatures }).world.dispose()) / count });
}

export function steeringPlatforms(voxstep, count) {
  const world = new voxstep.World();
  const platforms = Array.from({ length: count }, (_, i) =>
    world.addPlatform({ position: inRows(i, 300), size: at(1, 1, 1) }),
  );
  return timedFor(platforms, (platform, i) => {
    platform.velocity = at(1, 0, 0);
    world.bodiesNear(inRows(i, 300), 1);
  });
}

/** Each touches the next. */
export function inColumn(voxstep, count) {
  const world = new voxstep.World();
  for (let i = 0; i < count; i++) world.addCreature({ position: at(0, 300 + 1.5 * i, 0), ...flyer });
  return () => ({ time: nanoseconds(() => world.step(10)) / count });
}

/** The first tick, in which each touches all the others. */
export function onOneSpot(voxstep, count) {
  const world = new voxstep.World();
  for (let i = 0; i < count; i++) world.addCreature({ position: at(0, 300, 0), ...flyer });
  const before = world.memoryUsed;
  const time = nanoseconds(() => world.step());
  const bytes = (world.memoryUsed - before) / (count * (count - 1));
  world.dispose();
  return { time, bytes };
}
