import { railShapes } from '../../../core/constants.generated.js';
import type { BuiltInBlock } from './block-kit.js';

const look = { texture: 'rail', shape: 'flat', wall: 'floor' } as const;

/** Each takes its shape from the rails around it when it is placed, as a fence does. */
export const bareRails = {
  rail: { boxes: [], rail: 'north_south', look },
  booster: { boxes: [], rail: 'north_south', railSpeed: 5, look: { ...look, tint: '#d9a72c' } },
} as const satisfies Record<string, BuiltInBlock>;

/** `rail_east_west`, `booster_ascending_north` and so on. */
export const shapedRails: Readonly<Record<string, BuiltInBlock>> = Object.fromEntries(
  Object.entries(bareRails).flatMap(([family, block]) =>
    railShapes.slice(1).map((rail) => [`${family}_${rail}`, { ...block, rail }]),
  ),
);

export const railFamily = (name = ''): string | undefined =>
  Object.hasOwn(bareRails, name) || Object.hasOwn(shapedRails, name) ? name.split('_')[0] : undefined;
