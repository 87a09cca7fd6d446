import type { RailShape } from '../../../wasm/core/index.js';

/** x, y and z in the cell, then u and v in a texture whose rails run along v. */
type Corner = readonly number[];

const lift = 0.05;
const bendSegments = 6;

function quad(corner: (u: number, v: number) => Corner, from = 0, to = 1): Corner[] {
  return [corner(0, from), corner(1, from), corner(1, to), corner(0, to)];
}

function cornersOf(shape: RailShape): Corner[] {
  const [north, east, south, west] = ['north', 'east', 'south', 'west'].map((side) => shape.includes(side));
  const alongX = east || west;
  if (alongX && (north || south)) {
    // The texture is bent round the corner of the cell that lies between its two ends.
    const bent = (u: number, v: number): Corner => {
      const [x, z] = [Math.cos, Math.sin].map((of) => u * of((v * Math.PI) / 2));
      return [east ? 1 - x : x, lift, south ? 1 - z : z, u, v];
    };
    return Array.from({ length: bendSegments }, (_, i) =>
      quad(bent, i / bendSegments, (i + 1) / bendSegments),
    ).flat();
  }
  const heightAt = (v: number): number => (shape.startsWith('ascending') ? (east || south ? v : 1 - v) : 0);
  return quad((u, v) => [alongX ? v : u, heightAt(v) + lift, alongX ? u : v, u, v]);
}

const known = new Map<RailShape, Corner[]>();

/** Four for each quad of a rail, which is there once for each side. */
export function railCorners(shape: RailShape): readonly Corner[] {
  if (!known.has(shape)) known.set(shape, [...cornersOf(shape), ...cornersOf(shape).reverse()]);
  return known.get(shape) as Corner[];
}
