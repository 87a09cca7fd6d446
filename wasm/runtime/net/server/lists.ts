// Lists of numbers that make no garbage. What lives for some ticks is the worst kind: for that, the heap grows.

/** Gives a function that lends room for so many numbers, the same each time, which is good until its next call. */
export function scratch(): (length: number) => Float64Array {
  let numbers = new Float64Array(0);
  return (length) =>
    (length > numbers.length ? (numbers = new Float64Array(2 * length)) : numbers).subarray(0, length);
}

export function overwrite(kept: number[], numbers: readonly number[]): void {
  for (let k = 0; k < numbers.length; k++) kept[k] = numbers[k];
  kept.length = numbers.length;
}

export function isAmong(rising: readonly number[], number: number): boolean {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] === number) return true;
    if (rising[middle] < number) low = middle + 1;
    else high = middle;
  }
  return false;
}
