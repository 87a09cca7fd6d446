/**
 * What the network and scenes need beyond the public API. Other entries of the package bundle their own copy of
 * this file, so it reaches the module only through the world that it is given.
 */
import type { Body } from './kinds.js';
import type { World } from './world.js';

/** All that a body has besides its arrays, as `[tag, value, tag, value, …]` by rising tag. */
export const pack = (body: Body): number[] => body.pack();

/** Replaces all of that. Ranges are checked, but not whether the bodies that it names are in the world. */
export const unpack = (body: Body, numbers: readonly number[]): void => body.unpack(numbers);

/** The bodies that may have anything to pack, by id. Riders and bodies with any value of their own are among them. */
export const bodiesToPack = (world: World): Body[] => world.native.bodiesToPack();

/** By id. */
export const ridersIn = (world: World): Body[] => world.native.riders();

/** Renumbers the present tick. Of all movement, only journeys depend on it: they take turns by it. */
export const setTick = (world: World, tick: number): void => world.native.setTick(tick);
