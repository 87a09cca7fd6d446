const slowFrame = 40;
const quickFrame = 19;
const framesJudged = 12;
const stepDown = 0.8;
/** Going back up waits longer than coming down, so that the picture does not pump. */
const quickRoundsToRise = 25;

/** Chooses a pixel ratio that keeps frames quick. */
export class AdaptiveResolution {
  /** Device pixels for each CSS pixel never fall below this. */
  lowest = Math.min(devicePixelRatio, 0.6);
  #scale = 1;
  #frames: number[] = [];
  #quickRounds = 0;

  get pixelRatio(): number {
    return Math.max(this.lowest, Math.min(devicePixelRatio, 2) * this.#scale);
  }

  /** Takes the time between the last two frames. */
  record(milliseconds: number): void {
    if (this.#frames.push(milliseconds) < framesJudged) return;
    // The median, so that one hitch or a hidden tab changes nothing.
    const typical = this.#frames.sort((a, b) => a - b)[framesJudged / 2];
    this.#frames = [];
    this.#quickRounds = typical < quickFrame ? this.#quickRounds + 1 : 0;
    if (typical > slowFrame && this.pixelRatio > this.lowest) this.#scale *= stepDown;
    if (this.#quickRounds === quickRoundsToRise) {
      this.#quickRounds = 0;
      this.#scale = Math.min(1, this.#scale / stepDown);
    }
  }
}
