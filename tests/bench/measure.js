// Times contestants in turns, so that whatever else the machine does falls on all of them alike.
import { TURN_TICKS } from './workload.js';

const WATCHED = 100;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function nanoseconds(work) {
  const start = process.hrtime.bigint();
  work();
  return Number(process.hrtime.bigint() - start);
}

/** Runs a crowd `{count, tick(), position(walker)}`. Following its first walkers is not timed. */
export function runCrowd(crowd, ticks = TURN_TICKS) {
  const watch = () => Array.from({ length: WATCHED }, (_, walker) => crowd.position(walker));
  let time = 0;
  let walked = 0;
  for (let tick = 0, before = watch(); tick < ticks; tick++) {
    time += nanoseconds(crowd.tick);
    const after = watch();
    after.forEach(({ x, z }, walker) => (walked += Math.hypot(x - before[walker].x, z - before[walker].z)));
    before = after;
  }
  return { time: time / ticks / crowd.count, speed: (walked / WATCHED / ticks) * 20 };
}

/** Each contestant is a function that runs one round. Gives the medians of what they return, by name. */
export function inTurns(contestants, { warmUp = 2, rounds = 9 } = {}) {
  const results = Object.fromEntries(Object.keys(contestants).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, run] of Object.entries(contestants)) {
      const result = run();
      if (round >= 0) results[name].push(result);
    }
  }
  const medians = (list) =>
    Object.keys(list[0]).map((key) => [key, median(list.map((result) => result[key]))]);
  return Object.fromEntries(
    Object.entries(results).map(([name, list]) => [name, Object.fromEntries(medians(list))]),
  );
}
