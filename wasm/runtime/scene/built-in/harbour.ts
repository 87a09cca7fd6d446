import type { Scene, ScenePlatform } from '../format/types.js';
import { cottage, dioramaWorld, fill, idle, lantern, map, sign, tree } from './kit.js';

/** Layers with `|` between their rows, and two cells of air all round to build in. */
const hull = (...layers: string[]): string[][] =>
  layers.map((layer) => ['', '', ...layer.split('|').map((row) => `  ${row}`)]);

const sail = (cloth: string): string =>
  ['       ', '       ', '     HL', '       ', '       '].map((row) => row + cloth).join('|');

/** It lies with its stern to the quay, and its deck is level with that. */
const ketch: ScenePlatform = {
  name: 'ketch',
  at: [-1.5, -3, 8.5],
  yaw: 90,
  size: [19, 14, 9],
  key: {
    ...{ d: 'dark_planks', p: 'planks', L: 'log', w: 'white_wool', r: 'red_wool' },
    ...{ f: 'fence', c: 'crate', H: 'ladder_east', l: 'lamp' },
  },
  layers: hull(
    '| dddddddddd|ddddddddddddd| dddddddddd',
    ' dddddddddd|d          dd|d            d|d          dd| dddddddddd',
    'dddddddddddd|dppppppppppppd|dppppppppppppdd|dppppppppppppd|dddddddddddd',
    'ffffffffffff|f         cfff|     HL      f|f          fff|ffffffffffff',
    'l||     HL||l',
    '||     HL',
    ...[...'wwr'].map(sail),
    '|       w|     HLw|       w',
    '||      L',
  ),
};

export const harbour: Scene = {
  version: 1,
  title: 'Harbour',
  description:
    'Ships are built of blocks. Take the helm, build under way, or launch the raft with the ship tool.',
  world: dioramaWorld,
  build: [
    fill('sand', [-40, -6, -16], [40, -6, 48]),
    fill('sand', [-40, -5, -16], [40, -2, 48]),
    fill('water', [-39, -5, 0], [39, -2, 47]),
    fill('grass', [-40, -1, -16], [40, -1, -4]),
    fill('stone_bricks', [-22, -5, -3], [22, -1, 0]),
    fill('sand', [-40, -1, -3], [-23, -1, -1]),
    fill('sand', [23, -1, -3], [40, -1, -1]),
    fill('ladder_north', [-14, -3, 1], [-14, -1, 1]),
    map([-20, -2, 2], { L: 'log', f: 'fence', l: 'lamp' }, 'LLL|LLL|LLL|LLL|LLL', '|| f', '|| l'),
    map([17, -5, 20], { s: 'stone' }, ...Array<string>(4).fill(' sss|sssss|sssss|sssss| sss')),
    ...[0, 1, 2, 3].map((i) => fill(i % 2 ? 'red_wool' : 'white_wool', [18, 2 * i - 1, 21], [20, 2 * i, 23])),
    fill('lamp', [19, 7, 22]),
    cottage(-14, -11),
    cottage(3, -11),
    map([9, 0, -3], { c: 'crate', h: 'hay' }, 'cch|c', 'c'),
    ...[-12, -6, 7, 16].flatMap((x) => lantern(x, -3)),
    ...[tree(-22, -9, 'pine'), tree(-3, -10, 'blossom'), tree(15, -9, 'birch'), tree(24, -11)],
  ],
  platforms: [ketch],
  creatures: [idle('chicken', [-0.5, 0, 9.5], 250)],
  signs: [
    sign(1.5, -0.5, 'The ketch\nTake the helm at the stern.'),
    sign(-17.5, -0.5, 'A raft\nLaunch it with the ship tool.'),
  ],
  player: { at: [-1.5, 0, -2.5], yaw: 180, pitch: -18 },
  camera: { view: 'third', at: [-32, 14, 34], lookAt: [-4, 1, 10] },
  script: [
    { ticks: 22, yaw: 180, forward: 1, caption: 'A ship is a platform of blocks' },
    { ticks: 10 },
    { ticks: 20, mount: 'ketch', forward: 1, caption: 'At the helm: forward and back set the speed' },
    { ticks: 40 },
    { ticks: 60, strafe: 1, caption: 'Left and right turn it' },
    { ticks: 5 },
    { ticks: 45, dismount: true, forward: 1, caption: 'Under way, you walk and climb as on land' },
    { ticks: 30 },
    { ticks: 14, forward: -1, caption: '' },
    { ticks: 20, mount: 'ketch', forward: -1 },
    { ticks: 10 },
    { ticks: 1, dismount: true },
  ],
};
