/** A promise that is settled from outside, and replaced only once it has been. */
export class Promised {
  promise!: Promise<void>;
  #settle: ((error?: Error) => void) | undefined;

  constructor() {
    this.renew();
  }

  renew(): void {
    if (this.#settle) return;
    this.promise = new Promise((resolve, reject) => {
      this.#settle = (error) => (error ? reject(error) : resolve());
    });
    // Nobody has to be waiting for it.
    this.promise.catch(() => undefined);
  }

  settle(error?: Error): void {
    this.#settle?.(error);
    this.#settle = undefined;
  }
}
