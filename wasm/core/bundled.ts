// The entry for servers, where no address finds a file beside the code: their bundlers move it, and a Cloudflare
// Worker has no files. The build turns this import into bytes for Node, and leaves it to Cloudflare's tools.
import { init as load, type WasmSource } from '../core/index.js';
import wasm from './voxstep.wasm';

export * from '../core/index.js';

export const init = (source: WasmSource = wasm): Promise<void> => load(source);
