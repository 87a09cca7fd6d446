// The attributes that can change without loading the scene again.
import { defaultRules, type RuleName } from '../../wasm/core/index.js';
import { Names } from '../../wasm/runtime/scene/format/names.js';
import type { CameraView } from '../stage/framing.js';

const cameras = ['first', 'third', 'fixed'] as const;
const overlays = ['boxes', 'pushes', 'blocked', 'readout'] as const;
const fastest = 10;

export type SliderName = RuleName | 'crowd';

export interface Settings {
  readonly camera: CameraView | undefined;
  readonly overlays: readonly (typeof overlays)[number][];
  readonly sliders: readonly SliderName[];
  readonly speed: number;
  /** Default: as the scene says. */
  readonly loop: boolean | undefined;
}

/** What an author may ask for under a name that no constant resembles. */
const sliderHints: readonly [RegExp, string][] = [
  [
    /friction|slip|grip/i,
    'The constant "footDrag" sets how far a player slides on ice, and "groundAcceleration" how quickly one stops. A block\'s "slipperiness" is set in the scene.',
  ],
  [/^(speed|velocity)$/i, 'Try "walkSpeed", "sprintSpeed", "swimSpeed", "climbSpeed" or "flySpeed".'],
  [/^jump(-?height|-?power)?$/i, 'The constants "jumpVelocity" and "gravity" set the height of a jump.'],
  [
    /^(mass|weight|width|height|size|bounce)$/i,
    'That belongs to one body or block, and is set in the scene. A slider is for "crowd", or for a constant of "rules".',
  ],
  [/^(count|creatures)$/i, 'The slider for the number of creatures is "crowd".'],
];

/** One of `names`, however it is spelt. Otherwise the error suggests the nearest. */
export function pick<Name extends string>(noun: string, names: readonly Name[], written: string): Name {
  const known = new Names(noun, names);
  const found = known.find(written);
  if (found) return found as Name;
  const hint = noun === 'slider' && sliderHints.find(([pattern]) => pattern.test(written))?.[1];
  throw new Error(
    hint
      ? `Unknown slider "${written.slice(0, 40)}". ${hint} The sliders are: ${names.join(', ')}.`
      : known.explainUnknown(written),
  );
}

function pickAll<Name extends string>(noun: string, names: readonly Name[], list: string | null): Name[] {
  const words = list?.split(/[\s,]+/).filter(Boolean) ?? [];
  return [...new Set(words.map((word) => pick(noun, names, word)))];
}

/** Templates write `autoplay="false"` where HTML would leave the attribute out. */
export function isOn(value: string | null, whenAbsent: boolean): boolean {
  return value === null ? whenAbsent : !/^\s*(false|off|no|0)\s*$/i.test(value);
}

/** Throws the cause when an attribute is wrong. */
export function readSettings(element: Element): Settings {
  const camera = element.getAttribute('camera')?.trim();
  const writtenSpeed = element.getAttribute('speed')?.trim() || '1';
  const speed = Number(writtenSpeed);
  if (!(speed > 0 && speed <= fastest)) {
    throw new Error(`speed must be above 0 and at most ${fastest}, not "${writtenSpeed}"`);
  }
  const sliders = [...Object.keys(defaultRules), 'crowd'] as SliderName[];
  return {
    camera: camera ? pick('camera', cameras, camera) : undefined,
    overlays: pickAll('overlay', overlays, element.getAttribute('overlays')),
    sliders: pickAll('slider', sliders, element.getAttribute('sliders')),
    speed,
    loop: element.hasAttribute('loop') ? isOn(element.getAttribute('loop'), false) : undefined,
  };
}
