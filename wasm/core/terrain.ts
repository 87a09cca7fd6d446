import { integer, isArrayOf, refuse } from './arguments.js';
import { defineBlock, readBlock } from './block-types.js';
import * as C from './constants.generated.js';
import type { NativeWorld } from './native-world.js';
import { abi, check, errorFor, input, lend, output, requireNoLoan, spoil, u8, withBuffer } from './memory.js';
import { CELL, getCell, getFlag, getWord, putCell } from './structs.js';
import type { BlockDefinition, BlockOptions, ChunkInfo, Vec3 } from './types.js';

const CHUNK_CELLS = 4096;

const blockId = (id: number): number => integer(id, 'id', 0, C.limits.maxBlockTypes);

function isLoaded(status: number, context: string): boolean {
  if (status !== C.VXS_CHUNK_MISSING) check(status, context);
  return !status;
}

/** The part of a `World` that holds block types and cells. */
export abstract class Terrain {
  /** @internal */
  readonly native: NativeWorld;
  #blocks: readonly BlockDefinition[] = [];
  readonly #idsByName = new Map<string, number>();
  /** By a name that no type has yet, the ids of those that toggle to it. */
  readonly #awaited = new Map<string | undefined, number[]>();

  /** @internal */
  constructor(native: NativeWorld) {
    this.native = native;
  }

  /** @internal The world's address, for a call that may move or grow memory. */
  protected writable(): number {
    requireNoLoan();
    return this.native.address;
  }

  get minY(): number {
    return this.native.info(C.WORLD_INFO_MIN_Y) | 0;
  }

  get height(): number {
    return this.native.info(C.WORLD_INFO_HEIGHT);
  }

  /** Gives the new type's id. Id 0 is air. */
  defineBlock(block: BlockOptions = {}): number {
    const id = defineBlock(this.writable(), block);
    const { name, togglesTo } = block;
    if (typeof togglesTo === 'string') {
      const known = this.blockId(togglesTo);
      if (known === undefined) this.#awaited.set(togglesTo, [...(this.#awaited.get(togglesTo) ?? []), id]);
      else this.#setTogglesTo(id, known);
    }
    for (const waiting of this.#awaited.get(name) ?? []) this.#setTogglesTo(waiting, id);
    this.#awaited.delete(name);
    return id;
  }

  #setTogglesTo(id: number, other: number): void {
    check(abi.vxs_set_toggles_to(this.native.address, id, other), 'togglesTo');
    this.#blocks = this.#blocks.slice(0, id);
  }

  /** Every block type, by id. */
  get blocks(): readonly BlockDefinition[] {
    const count = this.native.info(C.WORLD_INFO_BLOCK_COUNT);
    if (this.#blocks.length === count) return this.#blocks;
    const blocks = [...this.#blocks];
    for (let id = blocks.length; id < count; id++) {
      blocks.push(readBlock(this.native.address, id));
      if (!this.#idsByName.has(blocks[id].name)) this.#idsByName.set(blocks[id].name, id);
    }
    return (this.#blocks = Object.freeze(blocks));
  }

  /** The id of the first block type with this name. */
  blockId(name: string): number | undefined {
    return this.blocks && this.#idsByName.get(name);
  }

  /** `undefined` in a missing chunk. */
  getBlock(pos: Vec3): number | undefined {
    const status = abi.vxs_get_block(this.native.address, putCell(input, pos, 'pos'), output);
    return isLoaded(status, 'getBlock') ? getWord(output) : undefined;
  }

  #checkWrite(status: number, context: string): void {
    if (status !== C.VXS_OUTSIDE_WORLD) return check(status, context);
    const { minY, height } = this;
    const chunks = `chunks ${minY / 16} to ${(minY + height) / 16 - 1}`;
    throw errorFor(
      status,
      context,
      `. In this world y goes from ${minY} to ${minY + height - 1} (${chunks})`,
    );
  }

  setBlock(pos: Vec3, id: number): void {
    this.#checkWrite(abi.vxs_set_block(this.writable(), putCell(input, pos, 'pos'), blockId(id)), 'setBlock');
  }

  /**
   * Swaps a block for its `togglesTo`, with its other half and the other wing of a double door. False if it
   * has none.
   */
  toggleBlock(cell: Vec3): boolean {
    check(abi.vxs_toggle_block(this.writable(), putCell(input, cell, 'cell'), output), 'toggleBlock');
    return getFlag(output);
  }

  /** The cells that `toggleBlock` would write. */
  doorCells(cell: Vec3): Vec3[] {
    check(
      abi.vxs_door_cells(this.native.address, putCell(input, cell, 'cell'), output + 4, output),
      'doorCells',
    );
    return Array.from({ length: getWord(output) }, (_, i) => getCell(output + 4 + CELL * i));
  }

  /**
   * Corners inclusive. A write into a 16 × 16 column with nothing loaded loads all of it as air. Once
   * `setChunk` or `unloadChunk` was used, it throws in a missing chunk unless it spans that column.
   */
  fill(min: Vec3, max: Vec3, id: number): void {
    const world = this.writable();
    this.#checkWrite(
      abi.vxs_fill(world, putCell(input, min, 'min'), putCell(input + CELL, max, 'max'), blockId(id)),
      'fill',
    );
  }

  /** Loads this one chunk from its cells, at `x + 16·z + 256·y`. */
  setChunk(chunk: Vec3, ids: Uint16Array): void {
    const world = this.writable();
    if (!isArrayOf(ids, 'Uint16Array') || ids.length !== CHUNK_CELLS)
      refuse('ids', 'a Uint16Array(4096)', ids);
    new Uint16Array(u8.buffer, input + 16).set(ids);
    this.#checkWrite(abi.vxs_set_chunk(world, putCell(input, chunk, 'chunk'), input + 16), 'setChunk');
  }

  /** A copy of its cells, or `undefined` when it is missing. */
  getChunk(chunk: Vec3): Uint16Array | undefined {
    return this.readChunk(chunk, (cells) =>
      typeof cells === 'number' ? new Uint16Array(CHUNK_CELLS).fill(cells) : cells?.slice(),
    );
  }

  unloadChunk(chunk: Vec3): void {
    this.#checkWrite(abi.vxs_unload_chunk(this.writable(), putCell(input, chunk, 'chunk')), 'unloadChunk');
  }

  #findChunk(chunk: Vec3): boolean {
    return isLoaded(abi.vxs_read_chunk(this.native.address, putCell(input, chunk, 'chunk'), output), 'chunk');
  }

  /**
   * Reads a chunk without a copy. `cells` is a view of wasm memory that is only for reading, inside the
   * callback; or the id in all cells; or `undefined` when the chunk is missing.
   */
  readChunk<Result>(chunk: Vec3, use: (cells: Uint16Array | number | undefined) => Result): Result {
    if (!this.#findChunk(chunk)) return lend(use, undefined);
    const cells = getWord(output + C.CHUNK_INFO_CELLS);
    if (!cells) return lend(use, getWord(output + C.CHUNK_INFO_UNIFORM));
    const view = new Uint16Array(u8.buffer, cells, CHUNK_CELLS);
    try {
      return lend(use, view);
    } finally {
      spoil(view);
    }
  }

  /** 0 for a missing chunk. Within a world, the same number means the same cells. */
  chunkVersion(chunk: Vec3): number {
    return this.#findChunk(chunk) ? getWord(output + C.CHUNK_INFO_VERSION) : 0;
  }

  /** Changes with every write or unload. */
  get blockRevision(): number {
    return this.native.info(C.WORLD_INFO_BLOCK_REVISION);
  }

  /** Ordered by x, then z, then y. */
  loadedChunks(): ChunkInfo[] {
    requireNoLoan();
    const length = this.native.info(C.WORLD_INFO_CHUNK_COUNT);
    return withBuffer(length * C.SIZEOF_CHUNK_INFO, 'loadedChunks', (address) => {
      check(abi.vxs_loaded_chunks(this.native.address, address, length), 'loadedChunks');
      return Array.from({ length }, (_, i) => {
        const info = address + i * C.SIZEOF_CHUNK_INFO;
        const { x, y, z } = getCell(info);
        const uniform = getWord(info + C.CHUNK_INFO_CELLS) ? undefined : getWord(info + C.CHUNK_INFO_UNIFORM);
        return { x, y, z, version: getWord(info + C.CHUNK_INFO_VERSION), uniform };
      });
    });
  }
}
