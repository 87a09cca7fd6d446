import type { Rules } from '../../../core/index.js';
import type { ScriptProgress } from '../format/types.js';
import type { LandState } from '../land/land.js';
import type { PopulationState } from '../simulation/population.js';
import type { UndoStacks } from './undo.js';

/** All state at the start of a tick, before its actions. */
export interface Keyframe {
  readonly tick: number;
  readonly bodies: Uint8Array;
  readonly rules: Rules;
  readonly land: LandState;
  readonly population: PopulationState;
  readonly script: ScriptProgress;
  readonly stacks: UndoStacks;
}

const ticksApart = 20;
/** Thinning leaves keyframes this old twice as far apart as the newest. */
const recentTicks = 1200;

/** Roughly, in V8. */
const bytesPerMapEntry = 40;
const bytesPerListEntry = 8;

/** What dropping frames could free. A frame shares what did not change with the one before it. */
function bytesOf(frames: readonly Keyframe[]): number {
  return frames.reduce((sum, { bodies, land, population, stacks }, i) => {
    const before: Keyframe | undefined = frames[i - 1];
    const breeds = population.breeds === before?.population.breeds ? 0 : population.breeds.size;
    const undoSteps = stacks === before?.stacks ? 0 : stacks.undo.length + stacks.redo.length;
    const edits = land.edits === before?.land.edits ? 0 : land.edits.unshared;
    const maps = bytesPerMapEntry * (breeds + edits + population.waypoints.size);
    return sum + bodies.buffer.byteLength + maps + bytesPerListEntry * (undoSteps + land.streamed.length);
  }, 0);
}

/** The stored states that a seek starts from. Those in between are simulated again. */
export class Keyframes {
  private readonly frames: Keyframe[];
  private readonly history: number;
  private readonly memory: number;
  /** The buffer of a keyframe that was dropped, for the next one to fill. */
  spare: Uint8Array | undefined;

  constructor(first: Keyframe, history: number, memory: number) {
    this.frames = [first];
    this.history = history;
    this.memory = memory;
  }

  get firstTick(): number {
    return this.frames[0].tick;
  }

  isDue(tick: number): boolean {
    return tick >= this.frames[this.frames.length - 1].tick + ticksApart;
  }

  /** The last one up to `tick`, or else the first. */
  at(tick: number): Keyframe {
    return this.frames.findLast((frame) => frame.tick <= tick) ?? this.frames[0];
  }

  after(tick: number): Keyframe | undefined {
    return this.frames.find((frame) => frame.tick > tick);
  }

  add(frame: Keyframe): void {
    const { frames } = this;
    this.spare = undefined;
    frames.push(frame);
    while (frames.length > 1 && frames[1].tick <= frame.tick - this.history) this.drop(0);
    while (frames.length > 2 && bytesOf(frames) > this.memory) this.drop(this.leastMissed(frame.tick));
  }

  forgetAfter(tick: number): void {
    while (this.frames[this.frames.length - 1].tick > tick) this.drop(this.frames.length - 1);
  }

  private leastMissed(now: number): number {
    const { frames } = this;
    const loss = (i: number): number =>
      (frames[i + 1].tick - frames[i - 1].tick) / (now - frames[i].tick + recentTicks);
    let best = 1;
    for (let i = 2; i < frames.length - 1; i++) if (loss(i) < loss(best)) best = i;
    return best;
  }

  private drop(index: number): void {
    this.spare = this.frames.splice(index, 1)[0].bodies;
  }
}
