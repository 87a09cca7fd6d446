// tests/determinism/run.js holds the platforms against each other. This holds the scenes and the comparison.
import * as voxstep from 'voxstep';
import { expect, test } from 'vitest';
import { difference, differenceFromPins } from '../../determinism/compare.js';
import { play } from '../../determinism/play.js';
import { scenes } from '../../determinism/scenes.js';
import { eventTypes } from '../../determinism/script.js';
import './support.js';

const name = 'every block and body';
const trace = play(voxstep, scenes[name]);

test('the scenes reach every flag', () => {
  const flags = play(voxstep, scenes[name], (world) =>
    world.withArrays((a) => a.flags.reduce((x, y) => x | y)),
  );
  expect(flags.reduce((x, y) => x | y)).toBe(Object.values(voxstep.BodyFlag).reduce((x, y) => x | y));
});

test('the scenes reach every type of event, and their hashes cover those', () => {
  const types = ['every addition', 'journeys'].flatMap((scene) =>
    play(voxstep, scenes[scene], (world) => world.events.map(({ type }) => type)),
  );
  expect(new Set(types.flat())).toEqual(new Set(eventTypes));
  expect(play(voxstep, scenes['every addition']).at(-1)).toMatch(/^\d+ \w+\+\d+ /);
});

test('a difference in the last bits is traced to its tick and body', () => {
  let steps = 0;
  const nudged = scenes[name].replace(/^step/gm, (word) =>
    ++steps === 250 ? `velocity 4 1e-9 0 0\n${word}` : word,
  );
  const other = play(voxstep, nudged);
  expect([difference(trace, trace), differenceFromPins(name, trace)]).toEqual([undefined, undefined]);
  expect(difference(other, trace)).toMatch(/at tick 250 .* in body 4$/);
  expect(differenceFromPins(name, other)).toMatch(/between steps 201 and 300/);
  expect(difference(trace.slice(0, 9), trace)).toBe('has 9 steps, not 1500');
});

/** The same scene with its first bodies made in reverse, and numbered by `rename`. */
function reordered(script, rename) {
  const lines = script.split('\n');
  const firstStep = lines.indexOf('step 1');
  const makesBody = (line, i) => i < firstStep && /^(player|creature) /.test(line);
  const bodies = lines.filter(makesBody).reverse();
  return lines
    .filter((line, i) => !makesBody(line, i))
    .toSpliced(lines.findIndex(makesBody), 0, ...bodies)
    .join('\n')
    .replace(
      /^(player|creature|controls|steer|velocity|unstick|remove) (\d+)/gm,
      (_, word, id) => `${word} ${rename(+id)}`,
    );
}

test.each([name, 'a crowd with removals', 'a pile'])('%s: the order of creation changes no bit', (scene) => {
  const hashes = (script) => play(voxstep, script, (world) => world.hash());
  const other = reordered(scenes[scene], (id) => id);
  expect(other).not.toBe(scenes[scene]);
  expect(hashes(other)).toEqual(hashes(scenes[scene]));
});

test('other ids change no path, until two bodies meet on the same spot', () => {
  const withoutIds = (lines) => lines.map((line) => line.match(/:\d+/g).sort().join());
  const script = scenes['turning walks'];
  expect(
    withoutIds(
      play(
        voxstep,
        reordered(script, (id) => 1000 - id),
      ),
    ),
  ).toEqual(withoutIds(play(voxstep, script)));
});
