/** The one instance of the module, and views of its memory that follow its growth. */
import {
  type FunctionName,
  statusNames,
  VXS_EVENTS_LOST,
  VXS_MEMORY_LIMIT,
  VXS_OUT_OF_MEMORY,
} from './constants.generated.js';

type Abi = Record<
  FunctionName | 'vxs_abi_version' | 'vxs_alloc' | 'vxs_free',
  (...args: number[]) => number
> & {
  memory: WebAssembly.Memory;
  _initialize?: () => void;
};

const ABI_VERSION = 2;
const INPUT_BYTES = 8192 + 64;
const OUTPUT_BYTES = 2048;

export let abi: Abi;
export let u8: Uint8Array<ArrayBuffer>;
export let u32: Uint32Array<ArrayBuffer>;
export let f64: Float64Array<ArrayBuffer>;

/** Addresses of the room for one call's arguments and for its results. */
export let input = 0;
export let output = 0;

let loans = 0;
const lentViews = new Set<ArrayBufferView>();

const deadView = new Proxy(
  {},
  {
    get() {
      throw new Error('This view of wasm memory is dead: use views only inside the callback that gives them');
    },
  },
);

/** Makes a view throw when used, as far as a typed array can, where it would silently be empty or stale. */
export function spoil(view: ArrayBufferView): void {
  Object.setPrototypeOf(view, deadView);
}

export function revoke(views: Iterable<ArrayBufferView>): void {
  for (const view of views) if (lentViews.delete(view)) spoil(view);
}

export function track<View extends ArrayBufferView>(view: View): View {
  lentViews.add(view);
  return view;
}

export function isLive(view: ArrayBufferView): boolean {
  return lentViews.has(view);
}

/** Runs a callback that holds views. Meanwhile nothing may move or grow the memory. */
export function lend<Views, Result>(use: (views: Views) => Result, views: Views): Result {
  if (typeof use !== 'function') throw new TypeError('The callback must be a function');
  loans++;
  try {
    return use(views);
  } finally {
    loans--;
  }
}

export function requireNoLoan(): void {
  if (loans) throw new Error('This call may move wasm memory: make it outside withArrays and readChunk');
}

function followGrowth(): void {
  const { buffer } = abi.memory;
  u8 = new Uint8Array(buffer);
  u32 = new Uint32Array(buffer);
  f64 = new Float64Array(buffer);
  revoke(lentViews);
}

export function isAttached(): boolean {
  return output !== 0;
}

export function requireInit(): void {
  if (!isAttached()) throw new Error('Voxstep is not loaded yet: await init() first');
}

export function attach(exports: WebAssembly.Exports): void {
  if ((exports as Partial<Abi>).vxs_abi_version?.() !== ABI_VERSION) {
    throw new Error(`it is not a Voxstep module of ABI version ${ABI_VERSION}`);
  }
  abi = exports as Abi;
  abi._initialize?.();
  input = abi.vxs_alloc(INPUT_BYTES + OUTPUT_BYTES);
  output = input + INPUT_BYTES;
  followGrowth();
}

export function readText(address: number): string {
  const bytes = u8.subarray(address, u8.indexOf(0, address));
  // Bare JavaScript shells have no TextDecoder, and still deserve their error messages.
  return bytes.every((byte) => byte < 128) ? String.fromCharCode(...bytes) : new TextDecoder().decode(bytes);
}

export const messageOf = (status: number): string => readText(abi.vxs_status_message(status));

/** Its `code` is the status's name in voxstep.h. `detail` says more than C can. */
export function errorFor(status: number, context: string, detail = ''): Error {
  const lacksMemory =
    status === VXS_OUT_OF_MEMORY || status === VXS_MEMORY_LIMIT || status === VXS_EVENTS_LOST;
  const error = new (lacksMemory ? Error : RangeError)(`${context}: ${messageOf(status)}${detail}`);
  return Object.assign(error, { code: `VXS_${statusNames.split(' ')[status]}` });
}

/** Follows every call into the module. */
export function check(status: number, context: string): void {
  if (u8.length === 0) {
    followGrowth();
    // Only a step whose events outgrow the headroom can get here. Other calls are refused beforehand.
    if (loans)
      throw new Error(`${context} was made, but moved wasm memory: call it outside withArrays and readChunk`);
  }
  if (status) throw errorFor(status, context);
}

/** Grows the memory now, unless so many bytes are free, so that it need not while views are lent. */
export function keepHeadroom(size: number): void {
  if (loans) return;
  abi.vxs_free(abi.vxs_alloc(size));
  check(0, 'withArrays');
}

export function allocate(size: number, context: string): number {
  const address = size < 2 ** 31 ? abi.vxs_alloc(size + 1) : 0;
  check(address ? 0 : VXS_OUT_OF_MEMORY, context);
  return address;
}

export function withBuffer<Result>(size: number, context: string, use: (address: number) => Result): Result {
  const address = allocate(size, context);
  try {
    return use(address);
  } finally {
    abi.vxs_free(address);
  }
}
