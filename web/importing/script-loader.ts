import type { Formats } from './fetching.js';

let loading: Promise<Formats> | undefined;

/** Loads dist/voxstep-formats.js once. After a failure, the next call tries again. */
export function loadFormatsScript(url: string | URL): Promise<Formats> {
  loading ??= new Promise<Formats>((resolve, reject) => {
    const script = document.createElement('script');
    let formats: Formats | undefined;
    script.addEventListener('formats', (event) => (formats = (event as CustomEvent<Formats>).detail));
    script.onload = script.onerror = () => {
      script.remove();
      if (formats) return resolve(formats);
      loading = undefined;
      reject(new Error(`Voxel files need ${url}, which could not be loaded.`));
    };
    script.src = String(url);
    document.head.append(script);
  });
  return loading;
}
