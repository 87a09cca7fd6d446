// Builds the scenes of tests/vectors through the public API.
import { readFileSync } from 'node:fs';
import { classicRules, World } from 'voxstep';

export const readVectors = (name) =>
  JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url)));

export const vec = ([x, y, z]) => ({ x, y, z });

export function worldOf(blocks, { fill }) {
  const world = new World({ rules: classicRules });
  for (const [name, block] of Object.entries(blocks)) world.defineBlock({ name, ...block });
  for (const row of fill ?? []) world.fill(vec(row), vec(row.slice(3)), world.blockId(row[6]));
  return world;
}

/** A body's options as the API takes them, and its input for each tick. */
export function planOf({ kind, script = [], trace, position, velocity, ...options }) {
  const inputs = script.flatMap(({ ticks, ...input }) =>
    Array(ticks).fill(input.wish ? { ...input, wish: vec(input.wish) } : input),
  );
  const motion = velocity
    ? { position: vec(position), velocity: vec(velocity) }
    : { position: vec(position) };
  return { kind, trace, inputs, options: { ...options, ...motion } };
}
