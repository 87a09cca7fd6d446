// A figure's size: by the attributes `width` and `height`, and while it is played by touch.
import { leastHeight, withSliders } from './styles.js';

export const sizeAttributes = ['width', 'height'];

/** The bar and the frame's borders, in pixels. */
const frameHeight = 44;
/** Sliders take from a given `height` until the picture is this many pixels high. Then they add to it. */
const comfortableHeight = 240;
/** Room for the player between the stick and the buttons, and for a thumb above them. */
const touchHeight = 320;

/** A number of pixels, or a length in another unit of CSS. */
function lengthOf(attribute: string | null): number | string | undefined {
  const [, amount, unit] = /^(\d*\.?\d+) *([a-z]*|%)$/.exec(attribute?.trim().toLowerCase() ?? '') ?? [];
  if (!Number(amount)) return undefined;
  if (unit === '' || unit === 'px') return Number(amount);
  return CSS.supports('width', amount + unit) ? amount + unit : undefined;
}

export function sizeWarnings(element: Element): string[] {
  return sizeAttributes.flatMap((name) => {
    const written = element.getAttribute(name)?.trim() || 'auto';
    if (written === 'auto' || lengthOf(written)) return [];
    return `The ${name} "${written.slice(0, 40)}" is no length. Write one as in 400, 20em or 50%.`;
  });
}

function pixelStyles(width: number | undefined, height: number | undefined): string {
  if (!height) return width ? `:host { width: ${width}px }` : '';
  const plain = width
    ? `width: ${width}px; aspect-ratio: ${width} / ${height}`
    : `width: auto; height: ${height}px`;
  const usualWidth = width ?? 1.5 * height;
  const withoutSliders = `(100cqw + 2px) * ${height / usualWidth} - ${frameHeight}px`;
  return `
    :host { ${plain} }
    ${withSliders} { width: ${usualWidth}px; height: auto }
    ${withSliders} .sizer::before { content: ''; width: 100%; max-height: 100%; aspect-ratio: ${usualWidth} / ${height} }
    ${withSliders} .screen { height: clamp(${leastHeight}px, ${withoutSliders}, ${comfortableHeight}px); aspect-ratio: auto }`;
}

/** A size in pixels keeps its shape in a narrower column. One with other units is plain CSS. */
export function sizeStyles(element: Element): string {
  const [width, height] = sizeAttributes.map((name) => lengthOf(element.getAttribute(name)));
  if (typeof width !== 'string' && typeof height !== 'string') return pixelStyles(width, height);
  const rule = (name: string, length?: number | string): string =>
    length ? `${name}: ${length}${typeof length === 'number' ? 'px' : ''};` : '';
  return `:host { ${rule('width', width)} ${rule('height', height)} }`;
}

/** Makes the picture high enough for the touch controls, and low enough to be on the screen with its bar. */
export function touchStyles(host: HTMLElement, picture: HTMLElement, bar: HTMLElement): string {
  const shown = picture.getBoundingClientRect();
  const rest = host.getBoundingClientRect().height - shown.height;
  const below = bar.getBoundingClientRect().bottom - shown.bottom;
  const wanted = `min(${Math.max(shown.height, touchHeight)}px, 100svh - ${below + 2}px)`;
  return `:host, ${withSliders} { height: calc(${rest}px + ${wanted}); aspect-ratio: auto }`;
}
