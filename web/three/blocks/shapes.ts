import type { BlockBox } from '../../../wasm/core/index.js';
import type { BlockStyle } from './style.js';

const sixteenths = (...box: number[]): BlockBox => box.map((side) => side / 16);

export const wallFaces = { west: 0, east: 1, floor: 2, north: 4, south: 5 } as const;

/** By face: a sheet just in front of that side of the cell. */
export const flatBoxes = [0, 1, 2, 3, 4, 5].map((face) => {
  const box = [0, 0, 0, 1, 1, 1];
  box[face >> 1] = box[(face >> 1) + 3] = face & 1 ? 0.95 : 0.05;
  return box;
});

const post = sixteenths(6, 0, 6, 10, 18, 10);
const rails = [0, 1, 4, 5].map((face) => {
  const [from, to] = face & 1 ? [10, 16] : [0, 6];
  const rail = (y: number): BlockBox =>
    face < 2 ? sixteenths(from, y, 7, to, y + 3, 9) : sixteenths(7, y, from, 9, y + 3, to);
  return { face, boxes: [rail(5), rail(12)] };
});

/** A post, and rails to each side that the fence blocks. One that fills its cell joins only what stands beside it. */
export function fenceBoxes(style: BlockStyle, beside: (face: number) => BlockStyle): BlockBox[] {
  const fillsCell = style.boxes.some((box) => box[3] - box[0] === 1 && box[5] - box[2] === 1);
  const joined = rails.filter(({ face }) => {
    if (fillsCell) return beside(face).shape === 'fence' || beside(face).cube;
    return style.boxes.some((box) => (face & 1 ? box[(face >> 1) + 3] === 1 : box[face >> 1] === 0));
  });
  const top = beside(3).shape === 'none' ? post : sixteenths(6, 0, 6, 10, 16, 10);
  return [top, ...joined.flatMap(({ boxes }) => boxes)];
}

/** Whether one of a block's other boxes lies over all of this face of `box`. */
export function hiddenInside(boxes: readonly BlockBox[], box: BlockBox, face: number): boolean {
  const axis = face >> 1;
  const spans = (other: BlockBox, along: number): boolean =>
    other[along] <= box[along] && other[along + 3] >= box[along + 3];
  return boxes.some((other) => {
    const inFront =
      face & 1
        ? other[axis] <= box[axis + 3] && other[axis + 3] > box[axis + 3]
        : other[axis + 3] >= box[axis] && other[axis] < box[axis];
    return inFront && spans(other, (axis + 1) % 3) && spans(other, (axis + 2) % 3);
  });
}

/** Two posts and the rails between them, from the back to the front. */
export const fenceIconBoxes = [
  sixteenths(0, 0, 6, 4, 16, 10),
  sixteenths(4, 4, 7, 12, 7, 9),
  sixteenths(4, 11, 7, 12, 14, 9),
  sixteenths(12, 0, 6, 16, 16, 10),
];

/** A pane's narrow edges, and a pane that is only a post, show the glass's frame: its middle is invisible. */
export function showsFrame(style: BlockStyle, box: BlockBox, face: number): boolean {
  if (style.textures[face] !== 'glass') return false;
  const narrow = (axis: number): boolean => box[axis + 3] - box[axis] < 0.2;
  return face >> 1 === 1 ? narrow(0) || narrow(2) : style.boxes.length === 1 && narrow(face < 2 ? 2 : 0);
}
