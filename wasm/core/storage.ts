/** Moves snapshots and saves between wasm memory and the user's bytes. */
import { isArrayOf, refuse } from './arguments.js';
import { VXS_BUFFER_TOO_SMALL, VXS_FOREIGN_DATA, VXS_INVALID_DATA } from './constants.generated.js';
import type { NativeWorld } from './native-world.js';
import {
  abi,
  allocate,
  check,
  errorFor,
  messageOf,
  output,
  requireNoLoan,
  u8,
  withBuffer,
} from './memory.js';
import { getWord } from './structs.js';

const advice: Record<string, string> = {
  VXSW: ': they are a save, which World.load opens',
  VXSS: ': they are a snapshot, which world.restore takes',
};

/** As `check`, and says what the bytes are instead, or which of their values is wrong. */
function checkStored(status: number, context: string, bytes: Uint8Array, findCause: () => number): void {
  check(status === VXS_FOREIGN_DATA || status === VXS_INVALID_DATA ? 0 : status, context);
  if (status === VXS_FOREIGN_DATA)
    throw errorFor(status, context, advice[String.fromCharCode(...bytes.subarray(0, 4))]);
  if (!status) return;
  const cause = findCause();
  check(0, context);
  throw errorFor(status, context, `: ${messageOf(cause)}`);
}

export class Snapshots {
  readonly #native: NativeWorld;
  #capacity = 0;
  #view = new Uint8Array();

  constructor(native: NativeWorld) {
    this.#native = native;
  }

  #stage(size: number, context: string): Uint8Array {
    const { allocations } = this.#native;
    if (size > this.#capacity || !this.#capacity) {
      const capacity = size + (size >>> 3) + 1;
      requireNoLoan();
      const address = allocate(capacity, context);
      abi.vxs_free(allocations.staging);
      allocations.staging = address;
      this.#capacity = capacity;
    }
    if (this.#view.length !== size || this.#view.byteOffset !== allocations.staging) {
      this.#view = u8.subarray(allocations.staging, allocations.staging + size);
    }
    return this.#view;
  }

  take(reuse?: Uint8Array): Uint8Array {
    if (reuse !== undefined && !isArrayOf(reuse, 'Uint8Array')) refuse('reuse', 'a Uint8Array', reuse);
    const { address: world, allocations } = this.#native;
    const write = (): number => abi.vxs_snapshot(world, allocations.staging, this.#capacity, output);
    // It learns the size by trying, and mostly the room of the last one will do.
    const isTooLarge = write() !== 0;
    const size = getWord(output);
    const staged = this.#stage(size, 'snapshot');
    if (isTooLarge) check(write(), 'snapshot');
    if (!reuse || reuse.length < size) return staged.slice();
    reuse.set(staged);
    return reuse.length === size ? reuse : reuse.subarray(0, size);
  }

  restore(snapshot: Uint8Array): void {
    const world = this.#native.address;
    const staged = this.#stage(snapshot.length, 'restore');
    staged.set(snapshot);
    const { byteOffset, length } = staged;
    const status = abi.vxs_restore(world, byteOffset, length);
    if (status) this.#refuse(status, snapshot, byteOffset);
    check(status, 'restore');
  }

  /** Apart, so that a restore that works makes no closure. */
  #refuse(status: number, snapshot: Uint8Array, address: number): void {
    checkStored(status, 'restore', snapshot, () =>
      abi.vxs_check_snapshot(this.#native.address, address, snapshot.length),
    );
  }
}

export function save(world: number): Uint8Array {
  requireNoLoan();
  const status = abi.vxs_save(world, 0, 0, output);
  check(status === VXS_BUFFER_TOO_SMALL ? 0 : status, 'save');
  const size = getWord(output);
  return withBuffer(size, 'save', (address) => {
    check(abi.vxs_save(world, address, size, output), 'save');
    return u8.slice(address, address + size);
  });
}

/** Gives the address of the new world. */
export function load(saved: Uint8Array, def: number): number {
  requireNoLoan();
  return withBuffer(saved.length, 'load', (address) => {
    u8.set(saved, address);
    checkStored(abi.vxs_load(address, saved.length, def, output), 'load', saved, () =>
      abi.vxs_check_save(address, saved.length, def),
    );
    return getWord(output);
  });
}
