/** Lends a world's bodies as typed arrays. */
import * as C from './constants.generated.js';
import { abi, check, isLive, keepHeadroom, lend, output, revoke, track, u8 } from './memory.js';
import { getWord } from './structs.js';
import type { BodyArrays } from './types.js';

/** Bytes for the events of steps that are made while the arrays are lent. */
const HEADROOM = 2 ** 19;
const HEADROOM_FOR_A_BODY = 512;

export type Name = Exclude<keyof BodyArrays, 'count'>;
type Column = [
  offset: number,
  Type: Float64ArrayConstructor | Uint32ArrayConstructor | Uint16ArrayConstructor,
  width: number,
];

const writable: Partial<Record<Name, Column>> = {
  position: [C.BODY_ARRAYS_POSITION, Float64Array, 3],
  velocity: [C.BODY_ARRAYS_VELOCITY, Float64Array, 3],
  wish: [C.BODY_ARRAYS_WISH, Float64Array, 3],
  speed: [C.BODY_ARRAYS_SPEED, Float64Array, 1],
  slideDrag: [C.BODY_ARRAYS_SLIDE_DRAG, Float64Array, 1],
  yaw: [C.BODY_ARRAYS_YAW, Float64Array, 1],
  buttons: [C.BODY_ARRAYS_BUTTONS, Uint16Array, 1],
};
const columns = Object.entries({
  ...writable,
  lastMove: [C.BODY_ARRAYS_LAST_MOVE, Float64Array, 3],
  landingSpeed: [C.BODY_ARRAYS_LANDING_SPEED, Float64Array, 1],
  width: [C.BODY_ARRAYS_WIDTH, Float64Array, 1],
  height: [C.BODY_ARRAYS_HEIGHT, Float64Array, 1],
  id: [C.BODY_ARRAYS_ID, Uint32Array, 1],
  flags: [C.BODY_ARRAYS_FLAGS, Uint16Array, 1],
  traits: [C.BODY_ARRAYS_TRAITS, Uint16Array, 1],
}) as [Name, Column][];

/** JavaScript has no typed array that refuses writes, so one that is only for reading is held against a copy. */
class Guard {
  isOn = false;
  readonly name: Name;
  readonly #words: Int32Array;
  #copy: Int32Array | undefined;

  /** Every column starts on a whole word, and has room up to the next. */
  constructor(name: Name, view: ArrayBufferView) {
    this.name = name;
    this.#words = new Int32Array(view.buffer, view.byteOffset, Math.ceil(view.byteLength / 4));
  }

  remember(): void {
    (this.#copy ??= new Int32Array(this.#words.length)).set(this.#words);
  }

  /** Whether there were any. */
  undoWrites(): boolean {
    const words = this.#words;
    const copy = this.#copy as Int32Array;
    let difference = 0;
    for (let i = 0; i < words.length; i++) difference |= words[i] ^ copy[i];
    if (difference) words.set(copy);
    return difference !== 0;
  }
}

export class ArrayLender {
  readonly #arrays = {} as BodyArrays;
  #views: ArrayBufferView[] = [];
  #guards: Guard[] = [];
  #written: Name | undefined;
  #count = 0;
  #depth = 0;

  constructor() {
    const expose = (name: string, read: () => unknown): unknown =>
      Object.defineProperty(this.#arrays, name, {
        enumerable: true,
        get: () => {
          if (!this.#depth) throw new Error(`arrays.${name} can be used only inside withArrays`);
          return read();
        },
      });
    expose('count', () => this.#count);
    columns.forEach(([name], i) => expose(name, () => this.#handOut(name, this.#views[i])));
  }

  #handOut(name: Name, view: ArrayBufferView): ArrayBufferView {
    for (const guard of this.#guards) {
      if (guard.name !== name || guard.isOn || !isLive(view)) continue;
      guard.remember();
      guard.isOn = true;
    }
    return view;
  }

  /** The arrays move only when their number changes. */
  followCount(count: number): void {
    if (count !== this.#count) this.revoke();
  }

  revoke(): void {
    revoke(this.#views);
    this.#views = [];
    this.#guards = [];
  }

  /** Comes before a call that may itself change arrays that are only for reading: one of them, or any. */
  beforeChange(only?: Name): void {
    if (!this.#depth) return;
    for (const guard of this.#guards) {
      if (guard.isOn && (only ?? guard.name) === guard.name && guard.undoWrites()) this.#written = guard.name;
    }
  }

  afterChange(only?: Name): void {
    if (!this.#depth) return;
    for (const guard of this.#guards) if (guard.isOn && (only ?? guard.name) === guard.name) guard.remember();
  }

  #open(world: number): void {
    check(abi.vxs_open_arrays(world, output), 'withArrays');
    if (isLive(this.#views[0])) return;
    const count = (this.#count = getWord(output + C.BODY_ARRAYS_COUNT));
    this.#views = columns.map(([, [offset, Type, width]]) =>
      track(new Type(u8.buffer, getWord(output + offset), width * count)),
    );
    this.#guards = columns.flatMap(([name], i) =>
      name in writable ? [] : [new Guard(name, this.#views[i])],
    );
  }

  /** With neither guards nor checks, which would cost a frame of a large crowd a millisecond each time. */
  read<Result>(world: number, use: (arrays: BodyArrays) => Result): Result {
    if (!isLive(this.#views[0])) this.lend(world, () => undefined);
    const views = Object.fromEntries(columns.map(([name], i) => [name, this.#views[i]]));
    return lend(use, { count: this.#count, ...views } as BodyArrays);
  }

  lend<Result>(world: number, use: (arrays: BodyArrays) => Result): Result {
    keepHeadroom(HEADROOM + HEADROOM_FOR_A_BODY * this.#count);
    this.#open(world);
    let result: Result;
    let status = 0;
    let written: Name | undefined;
    this.#depth++;
    try {
      result = lend(use, this.#arrays);
    } finally {
      if (this.#depth === 1) {
        this.beforeChange();
        for (const guard of this.#guards) guard.isOn = false;
        written = this.#written;
        this.#written = undefined;
        status = abi.vxs_close_arrays(world, output);
      }
      this.#depth--;
    }
    if (written)
      throw new TypeError(`arrays.${written} is only for reading, and withArrays undid a write to it`);
    if (status) check(status, `withArrays reset a bad value of body ${getWord(output)}`);
    return result;
  }
}
