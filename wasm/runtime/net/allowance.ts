/** A token bucket: so much for each unit of time, which can be saved up to `most`. */
export class Allowance {
  readonly #rate: number;
  readonly #most: number;
  #left: number;
  #last = -Infinity;

  constructor(rate: number, most: number) {
    this.#rate = rate;
    this.#left = this.#most = most;
  }

  /** Spends one, and says whether there was one. */
  take(now: number): boolean {
    this.#left = Math.min(this.#most, this.#left + (now - this.#last) * this.#rate);
    this.#last = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}
