import type { WasmSource } from '../../wasm/core/index.js';

/** Where things are, when the classic script knows better than a bundler. */
export const defaults: { wasm?: () => WasmSource; sandbox?: string } = {};
