import * as voxstep from 'voxstep';
import { expect, test } from 'vitest';
import { difference, differenceFromPins } from '../determinism/compare.js';
import { platforms } from '../determinism/platforms.js';
import { play } from '../determinism/play.js';
import { scenes } from '../determinism/scenes.js';
import { interrupted } from '../determinism/script.js';

test('Chromium gives the same bits as Node, through rollbacks and reloads', async () => {
  await voxstep.init();
  const traces = await platforms['chromium-simd'](Object.values(scenes).map(interrupted));
  for (const [i, [name, script]] of Object.entries(scenes).entries()) {
    expect(
      difference(traces[i], play(voxstep, script)) ?? differenceFromPins(name, traces[i]),
      name,
    ).toBeUndefined();
  }
});
