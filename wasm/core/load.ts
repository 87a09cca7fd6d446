import { attach, isAttached } from './memory.js';

export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/** Node and Bun offer their modules without an import, which a browser's bundler would trip over. */
function nodeModule<Module>(name: string): Module | undefined {
  const host = globalThis as { process?: { getBuiltinModule?: (name: string) => unknown } };
  return host.process?.getBuiltinModule?.(name) as Module | undefined;
}

async function download(address: string): Promise<BufferSource> {
  const files = nodeModule<{ readFileSync(path: string): BufferSource }>('node:fs');
  const urls = nodeModule<{ fileURLToPath(url: string): string }>('node:url');
  if (files && urls && !/^(https?|data|blob):/.test(address)) {
    return files.readFileSync(address.startsWith('file:') ? urls.fileURLToPath(address) : address);
  }
  // Not instantiateStreaming, which refuses a file that is served with the wrong type.
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

async function compile(bytes: BufferSource): Promise<WebAssembly.Module> {
  const view = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  if (String.fromCharCode(...view.subarray(0, 4)) !== '\0asm') {
    throw new Error('it is not WebAssembly (an error page?)');
  }
  if (!WebAssembly.validate(bytes)) {
    throw new Error('it is damaged, or this engine lacks SIMD and needs voxstep-scalar.wasm');
  }
  return WebAssembly.compile(bytes).catch((cause: Error) => {
    const advice =
      'location' in globalThis
        ? "a Content Security Policy needs 'wasm-unsafe-eval' in script-src"
        : 'this server compiles no wasm, so import voxstep/voxstep.wasm and give that to init';
    throw new Error(`${advice} (${cause.message})`);
  });
}

function besideThisFile(): URL {
  try {
    return new URL('./voxstep.wasm', import.meta.url);
  } catch (cause) {
    throw new Error('Voxstep has no address here: give init the URL, bytes or module of voxstep.wasm', {
      cause,
    });
  }
}

async function load(source: WasmSource = besideThisFile()): Promise<void> {
  const address = typeof source === 'string' ? source : (source as Partial<URL> | null)?.href;
  try {
    const module =
      source instanceof WebAssembly.Module
        ? source
        : await compile(address === undefined ? (source as BufferSource) : await download(address));
    attach((await WebAssembly.instantiate(module)).exports);
  } catch (cause) {
    const what = address?.slice(0, 200) ?? 'the source given to init (a URL, bytes or a module)';
    throw new Error(`Voxstep could not load ${what}: ${(cause as Error).message}`, { cause });
  }
}

/** Loads the wasm. Once one call has succeeded, later ones do nothing. */
export async function init(source?: WasmSource): Promise<void> {
  // A call that is under way may fail, and then this one tries its own source.
  while (loading) await loading.catch(() => undefined);
  if (isAttached()) return;
  loading = load(source).finally(() => (loading = undefined));
  return loading;
}
