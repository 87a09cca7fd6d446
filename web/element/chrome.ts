// What is in the shadow root.
import { ExternalLink, Gamepad2, Maximize, Minimize, Pause, Play, RotateCcw, TriangleAlert } from 'lucide';
import type { IconNode } from 'lucide';
import { h, icon, iconButton, setText } from '../ui/dom.js';
import type { InputDevice } from '../three/index.js';
import { withPart } from './fields.js';
import { sizeStyles, touchStyles } from './size.js';
import { sharedStyles } from './styles.js';

type Phase = 'waiting' | 'loading' | 'ready' | 'failed';

/** What a scene has that the player can use. */
export interface Usables {
  readonly doors?: boolean;
  readonly vehicles?: boolean;
}

/** The hints on what can be used come early, since a narrow bar cuts the last ones off. */
const guides: Record<InputDevice, (usables: Usables) => (string | false | undefined)[]> = {
  keyboard: ({ doors, vehicles }) => [
    'WASD walk',
    'Space jump',
    doors && 'Q open door',
    vehicles && 'Q ride, get off',
    'Shift sneak',
    'C crawl',
    'F shoot',
    'R sprint',
    'V view',
  ],
  touch: ({ doors, vehicles }) => ['Drag to look', doors && 'Tap a door', vehicles && 'Hand: ride, get off'],
  gamepad: ({ doors, vehicles }) => [
    'Sticks walk and look',
    'A jump',
    doors && 'LT open door',
    vehicles && '↑ ride, get off',
    '↓ crawl',
    'X shoot',
  ],
};

function guideFor(device: InputDevice, usables: Usables): string {
  return guides[device](usables)
    .flatMap((hint) => (hint ? hint.replaceAll(' ', '\u00a0') : []))
    .join(' · ');
}

const noteMilliseconds = 8000;

function relabel(button: HTMLElement, shape: IconNode, label: string): void {
  if (button.title === label) return;
  button.title = button.ariaLabel = label;
  button.replaceChildren(icon(shape));
}

export class Chrome {
  readonly canvas = h('canvas', { width: 1, height: 1, ariaHidden: 'true' });
  readonly caption = withPart('caption', h('p'));
  readonly #readout = withPart('readout', h('div', { ariaHidden: 'true' }));
  readonly #hint = withPart('hint', h('p', { ariaHidden: 'true' }, 'Press Enter to play'));
  readonly picture = withPart(
    'picture',
    h('div', { role: 'application', tabIndex: 0 }, this.canvas, this.#hint, this.caption),
  );
  readonly takeOver = withPart('button take-over', h('button', { className: 'take-over' }));
  readonly pause = withPart('button pause', iconButton(Pause, 'Pause'));
  readonly reset = withPart('button reset', iconButton(RotateCcw, 'Reset'));
  readonly open = withPart('button open', iconButton(ExternalLink, 'Open in the sandbox'));
  readonly fullScreen = withPart('button fullscreen', iconButton(Maximize, 'Full screen'));
  readonly sliders = withPart('sliders', h('div'));
  readonly #guide = h('span', { className: 'guide' });
  readonly #message = withPart('message', h('div'));
  readonly #note = withPart('note', h('p', { role: 'status' }));
  readonly #warning = withPart('warning', h('p', { role: 'status' }));
  readonly #bar = withPart(
    'bar',
    h('div', {}, this.takeOver, this.#guide, this.pause, this.reset, this.open, this.fullScreen),
  );
  readonly frame = withPart(
    'frame',
    h(
      'div',
      {},
      h('div', { className: 'screen' }, this.picture, this.#message, this.#note, this.#warning),
      this.#readout,
      this.#bar,
      this.sliders,
    ),
  );
  readonly #host: HTMLElement;
  readonly #sizeStyles = new CSSStyleSheet();
  readonly #touchStyles = new CSSStyleSheet();
  #noteTimer: ReturnType<typeof setTimeout> | undefined;
  #earlyEnter = false;

  constructor(host: HTMLElement) {
    this.#host = host;
    const root = host.attachShadow({ mode: 'open' });
    // Unlike a style element, these pass a content security policy.
    root.adoptedStyleSheets = [sharedStyles(), this.#sizeStyles, this.#touchStyles];
    root.append(h('div', { className: 'sizer' }, this.frame));
    this.picture.ariaDescription = 'Press Enter to play, and Escape to leave.';
    this.picture.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter' || key === 'Escape')
        this.#earlyEnter = key === 'Enter' && !this.frame.matches('.ready');
    });
    this.picture.addEventListener('blur', () => (this.#earlyEnter = false));
    // Tab brings only the picture into view, and the keys are named in the bar. A focus event would also come with each return to the window.
    this.picture.addEventListener(
      'keyup',
      ({ key }) => key === 'Tab' && this.#bar.scrollIntoView({ block: 'nearest' }),
    );
    this.fullScreen.hidden = !document.fullscreenEnabled;
    this.fullScreen.onclick = () => {
      const change = host.matches(':fullscreen') ? document.exitFullscreen() : host.requestFullscreen();
      change.catch(() => this.note('The browser refused full screen.'));
    };
    host.addEventListener('fullscreenchange', () => {
      if (host.matches(':fullscreen')) relabel(this.fullScreen, Minimize, 'Leave full screen');
      else relabel(this.fullScreen, Maximize, 'Full screen');
    });
    this.showControl(undefined);
    this.showPhase('waiting');
  }

  /** `width` and `height` are hints, as on an image: any CSS of the page wins. */
  fitSize(): void {
    this.#sizeStyles.replaceSync(sizeStyles(this.#host));
  }

  /** Whether the reader pressed Enter while the scene was loading, and still waits. */
  takeEarlyEnter(): boolean {
    const pressed = this.#earlyEnter;
    this.#earlyEnter = false;
    return pressed;
  }

  showReadout(cells: readonly string[]): void {
    const { children } = this.#readout;
    if (children.length !== cells.length) this.#readout.replaceChildren(...cells.map(() => h('span')));
    cells.forEach((text, i) => setText(children[i], text));
  }

  describe(text: string): void {
    this.picture.ariaLabel = text;
  }

  showPhase(phase: Exclude<Phase, 'failed'>, share?: number): void {
    this.#enter(phase);
    const progress = share === undefined ? '' : ` ${Math.round(100 * share)} %`;
    this.#message.replaceChildren(phase === 'loading' ? `Loading…${progress}` : '');
  }

  showError(reason: string, alt: string): void {
    this.#enter('failed');
    this.#message.replaceChildren(
      h(
        'div',
        { role: 'alert' },
        h('strong', {}, icon(TriangleAlert), 'This figure cannot be shown'),
        h('p', {}, reason.charAt(0).toUpperCase() + reason.slice(1)),
        alt !== '' && h('p', { className: 'alt' }, alt),
      ),
    );
  }

  /** They stay, over the picture, until the markup is mended. */
  showWarnings(warnings: readonly string[]): void {
    const text = warnings.join('\n');
    if (text !== '' && text !== this.#warning.textContent) console.warn(`<${this.#host.localName}>: ${text}`);
    setText(this.#warning, text);
  }

  showPaused(paused: boolean): void {
    if (paused) relabel(this.pause, Play, 'Run');
    else relabel(this.pause, Pause, 'Pause');
  }

  /** The device that the reader plays with, if any. */
  showControl(device: InputDevice | undefined, usables: Usables = {}): void {
    const label = device ? (device === 'touch' ? 'Done' : 'Esc to leave') : 'Take control';
    if (this.takeOver.textContent !== label) this.takeOver.replaceChildren(icon(Gamepad2), label);
    setText(this.#guide, device ? guideFor(device, usables) : '');
    this.frame.classList.toggle('playing', device !== undefined);
    this.#fitToThumbs(device === 'touch');
  }

  note(text: string): void {
    this.#note.textContent = text;
    clearTimeout(this.#noteTimer);
    this.#noteTimer = setTimeout(() => (this.#note.textContent = ''), noteMilliseconds);
  }

  #fitToThumbs(byTouch: boolean): void {
    if (byTouch === this.#touchStyles.cssRules.length > 0) return;
    this.#touchStyles.replaceSync(byTouch ? touchStyles(this.#host, this.picture, this.#bar) : '');
    if (byTouch) for (const part of [this.#bar, this.picture]) part.scrollIntoView({ block: 'nearest' });
  }

  #enter(phase: Phase): void {
    const focused = this.#host.shadowRoot?.activeElement;
    this.frame.className = phase;
    this.picture.ariaBusy = `${phase === 'loading'}`;
    // Tab must find a figure that has not been in view yet, so only a failed one is out of its way.
    this.picture.hidden = phase === 'failed';
    for (const button of [this.takeOver, this.pause, this.open]) button.disabled = phase !== 'ready';
    this.reset.disabled = phase !== 'ready' && phase !== 'failed';
    relabel(this.reset, RotateCcw, phase === 'failed' ? 'Try again' : 'Reset');
    this.sliders.inert = phase !== 'ready';
    if (focused?.matches(':disabled, [hidden], [inert] *')) {
      (phase === 'failed' ? this.reset : this.picture).focus({ preventScroll: true });
    }
    if (phase === 'ready') return;
    this.#fitToThumbs(false);
    this.#note.textContent = '';
    this.canvas.width = this.canvas.height = 1;
  }
}
