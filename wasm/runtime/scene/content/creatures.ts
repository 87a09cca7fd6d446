import type { Locomotion, Rules } from '../../../core/index.js';
import type { Point } from '../format/geometry.js';
import type { FigureName } from '../looks.js';

export const behaviours = [
  'idle',
  'wander',
  'route',
  'chase',
  'sleep',
  'slide',
  'coast',
  'roam',
  'visit',
  'follow',
] as const;
export type Behaviour = (typeof behaviours)[number];

/** What a creature is like where its entry in a scene says nothing else. */
export interface CreatureDefaults {
  readonly figure: FigureName;
  readonly width: number;
  readonly height: number;
  readonly speed: number;
  readonly behaviour: Behaviour;
  readonly range: Point;
  readonly locomotion: Locomotion;
  readonly climbsWalls: boolean;
  readonly opensDoors?: boolean;
  /** The rule that says how it slides. */
  readonly drag: 'footDrag' | 'itemDrag' | 'coastDrag';
  /** Its own constants. */
  readonly rules?: Partial<Rules>;
  readonly mass?: number;
  /** Where the feet of its rider are, from its own. Default: on its top. */
  readonly seat?: Point;
  /** The impulse that a projectile gives to the body it hits. */
  readonly knockback?: number;
}

type More = Partial<CreatureDefaults>;
const walker = { behaviour: 'wander', range: [6, 0, 6], locomotion: 'walker', drag: 'footDrag' } as const;

function type(figure: FigureName, [width, height]: number[], speed: number, more?: More): CreatureDefaults {
  return { figure, width, height, speed, climbsWalls: false, ...walker, ...more };
}

// A server names a type by its place here, so a new one goes at the end.
export const creatureTypes = {
  cow: type('cow', [0.9, 1.4], 1.2),
  pig: type('pig', [0.9, 0.9], 1.5),
  villager: type('villager', [0.6, 1.8], 1.8, { behaviour: 'roam', opensDoors: true }),
  chaser: type('chaser', [0.6, 1.8], 3, { behaviour: 'chase', range: [16, 0, 16] }),
  spider: type('spider', [1.2, 0.8], 2.6, { behaviour: 'chase', range: [16, 0, 16], climbsWalls: true }),
  fish: type('fish', [0.5, 0.35], 1.4, { locomotion: 'swimmer', range: [3, 0.5, 3] }),
  hoverer: type('hoverer', [0.7, 0.8], 1.2, { locomotion: 'hoverer', range: [4, 1, 4] }),
  firefly: type('firefly', [0.2, 0.2], 0.9, { locomotion: 'flyer', range: [3, 1, 3] }),
  item: type('item', [0.3, 0.3], 5, { behaviour: 'slide', drag: 'itemDrag' }),
  cart: type('cart', [1, 0.7], 5, { behaviour: 'slide', drag: 'coastDrag' }),
  boat: type('boat', [1.4, 0.55], 0, {
    behaviour: 'coast',
    drag: 'coastDrag',
    mass: 2,
    seat: [0, 0.15, 0],
    rules: {
      buoyancy: 3,
      coastDrag: 0.1,
      swimSpeed: 5,
      swimUpSpeed: 0,
      walkSpeed: 1,
      sprintSpeed: 1,
      jumpVelocity: 0,
    },
  }),
  horse: type('horse', [1.2, 1.6], 1.4, {
    mass: 4,
    seat: [0, 1.15, 0],
    rules: { walkSpeed: 7, sprintSpeed: 11, jumpVelocity: 12, stepHeight: 1.1, stepDownHeight: 1.1 },
  }),
  arrow: type('arrow', [0.1, 0.1], 0, {
    behaviour: 'idle',
    locomotion: 'projectile',
    knockback: 9,
    rules: { gravity: 16 },
  }),
  chicken: type('chicken', [0.4, 0.7], 1.2, { mass: 0.25, rules: { terminalVelocity: 3 } }),
  golem: type('golem', [1.4, 2.7], 0.9, { mass: 20 }),
  zombie: type('zombie', [0.6, 1.8], 2.2, { behaviour: 'chase', range: [16, 0, 16], rules: { firmness: 1 } }),
  wagon: type('cart', [0.98, 0.7], 8, {
    behaviour: 'coast',
    locomotion: 'cart',
    drag: 'coastDrag',
    seat: [0, 0.2, 0.12],
    rules: { walkSpeed: 8, sprintSpeed: 14 },
  }),
} as const;

export type CreatureType = keyof typeof creatureTypes;
