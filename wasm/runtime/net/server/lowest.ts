import { scratch } from './lists.js';

const roomToShuffle = scratch();

/** The value that would be at `place` if these were sorted. It shuffles them. */
function quickselect(values: Float64Array, place: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[place];
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const swapped = values[left];
      values[left++] = values[right];
      values[right--] = swapped;
    }
    if (right < place) low = left;
    if (place < left) high = right;
  }
  return values[place];
}

/** The places, rising, of the `count` lowest ranks short of `Infinity`. Of equal ones it takes the first. */
export function lowest(ranks: Float64Array, count: number): number[] {
  const finite = roomToShuffle(ranks.length);
  let length = 0;
  for (let k = 0; k < ranks.length; k++) if (ranks[k] < Infinity) finite[length++] = ranks[k];
  const places = new Array<number>(Math.min(length, count));
  if (!places.length) return places;
  const limit = quickselect(finite.subarray(0, length), places.length - 1);
  let ties = 0;
  for (let k = 0; k < places.length; k++) if (finite[k] === limit) ties++;
  for (let k = 0, found = 0; k < ranks.length; k++)
    if (ranks[k] < limit || (ranks[k] === limit && ties-- > 0)) places[found++] = k;
  return places;
}
