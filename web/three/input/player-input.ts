import type { Player } from '../../../wasm/core/index.js';
import { between, checkOptions } from '../checks.js';
import { Carriage } from './carriage.js';
import { Gamepads } from './gamepad.js';
import {
  Intent,
  type InputAction,
  type InputDevice,
  type InputHost,
  type PressedControls,
  type ScreenPoint,
} from './intent.js';
import { takeKey } from './keys.js';
import { Pointers } from './pointer.js';
import { createTouchControls, missesControl } from './touch.js';

export interface PlayerInputOptions {
  /** A press or focus outside it ends play. Default: the element. */
  scope?: HTMLElement;
  /** Whether a click, a tap, Enter or a gamepad button starts play. Default true. */
  captureOnClick?: boolean;
  /** False makes a mouse drag to look, as it does when the lock is refused. Default true. */
  pointerLock?: boolean;
  /** Scales looking. Default 1. */
  sensitivity?: number;
  /** Whether C, a touch button and down on a gamepad make the player crawl. Default false. */
  crawl?: boolean;
  /** Whether `controls` has the view's pitch, which then is part of the world's state and hash. Default false. */
  carryPitch?: boolean;
  onCaptureChange?: (captured: boolean) => void;
  /** A key pressed during play that means nothing here. */
  onKey?: (event: KeyboardEvent) => void;
  /** `at` is where a finger or a free mouse pointed. Without it, the crosshair is meant. */
  onAction?: (action: InputAction, at?: ScreenPoint) => void;
  /**
   * Opens a door or the like, and says whether there was one. Q, a touch button and up on a gamepad call it. So does a secondary action, unless
   * the player sneaks; that action reaches `onAction` only when nothing was used.
   */
  onUse?: (at: ScreenPoint | undefined, secondary: boolean) => boolean;
}

const optionNames = [
  'scope',
  'captureOnClick',
  'pointerLock',
  'sensitivity',
  'crawl',
  'carryPitch',
  'onCaptureChange',
  'onKey',
  'onAction',
  'onUse',
];
const keyTurnDegreesPerSecond = 150;
const fields = 'input, textarea, select, [contenteditable]';
/** Fields that a finger works without a keyboard. */
const tappedFields = '[type=checkbox], [type=radio], [type=range]';

/** Whether the event began in a control that lies over the picture. */
function hitsControl(event: Event, element: HTMLElement): boolean {
  const path = event.composedPath();
  return path
    .slice(0, path.indexOf(element))
    .some((node) => (node as Element).matches?.(`a, button, label, summary, ${fields}`));
}

/** Keys, mouse, touch and gamepad as a player's controls. Until play starts it takes nothing from the page. */
export class PlayerInput {
  readonly #element: HTMLElement;
  readonly #options: PlayerInputOptions;
  readonly #carriage = new Carriage();
  readonly #intent = new Intent();
  readonly #host: InputHost;
  readonly #pointers: Pointers;
  readonly #gamepads: Gamepads;
  readonly #life = new AbortController();
  #play: AbortController | undefined;
  #device: InputDevice = 'keyboard';
  #touchControls: HTMLElement | undefined;
  #wasLocked = false;
  #awaitsLock = false;

  /** `element` is the positioned container of the canvas. The touch controls go inside it. */
  constructor(element: HTMLElement, options: PlayerInputOptions = {}) {
    checkOptions(options, 'PlayerInput', optionNames);
    if (!element?.style || element.localName === 'canvas') {
      throw new TypeError(
        'element must be the container of the canvas, since the touch controls go inside it',
      );
    }
    const { onUse } = options;
    const sensitivity = between(options.sensitivity ?? 1, 'sensitivity', 0.01, 100);
    this.#element = element;
    this.#options = options;
    this.#host = {
      element,
      intent: this.#intent,
      crawls: options.crawl === true,
      isLocked: () => this.locked,
      look: (right, up) => this.#intent.turn(right * sensitivity, up * sensitivity),
      act: (action, at) => {
        const used = action === 'secondary' && !this.#intent.holds('sneak') && options.onUse?.(at, true);
        if (!used) options.onAction?.(action, at);
      },
      use: onUse && (() => onUse(undefined, false)),
      switchTo: (device) => this.#switchTo(device),
      release: () => this.release(),
    };
    this.#pointers = new Pointers(this.#host);
    this.#gamepads = new Gamepads(this.#host);
    if (!element.hasAttribute('tabindex')) element.tabIndex = 0;
    this.#listen();
  }

  /** Degrees: 0 faces −z, 90 faces +x. */
  get yaw(): number {
    return this.#intent.yaw - this.#carriage.lag;
  }

  set yaw(degrees: number) {
    this.#intent.yaw = between(degrees, 'yaw', -1e9, 1e9);
    this.#carriage.reset();
  }

  /** Degrees: 90 looks straight up. */
  get pitch(): number {
    return this.#intent.pitch;
  }

  set pitch(degrees: number) {
    this.#intent.pitch = between(degrees, 'pitch', -90, 90);
  }

  /** Whether play has started. */
  get captured(): boolean {
    return this.#play !== undefined;
  }

  /** Whether the pointer is locked. */
  get locked(): boolean {
    return this.#root.pointerLockElement === this.#element;
  }

  /** The one that was used last. */
  get device(): InputDevice {
    return this.#device;
  }

  /** Starts play. The pointer can only be locked from a click or a key. */
  capture(): void {
    if (this.#life.signal.aborted) throw new Error('This PlayerInput was disposed');
    if (this.#device === 'keyboard') this.#lock();
    if (this.#play) return;
    this.#element.focus({ preventScroll: true });
    this.#play = new AbortController();
    this.#listenDuringPlay(this.#play.signal);
    this.#switchTo(this.#device);
    this.#options.onCaptureChange?.(true);
  }

  /** Gives the keys, the mouse and the wheel back to the page. */
  release(): void {
    if (!this.#play) return;
    this.#play.abort();
    this.#play = undefined;
    // Word of this lock's end may come late, and must not end the next play.
    this.#wasLocked = false;
    this.#intent.letGo();
    this.#switchTo(this.#device);
    if (this.locked) this.#element.ownerDocument.exitPointerLock();
    this.#options.onCaptureChange?.(false);
  }

  /** Call once a frame with its length: it reads gamepads, and turns with the arrow keys. */
  update(seconds: number): void {
    between(seconds, 'seconds', 0, 1e9);
    this.#intent.yaw += this.#carriage.takeTurn();
    this.#carriage.catchUp(seconds);
    if (this.#play && !this.#element.isConnected) this.release();
    if (this.#play) {
      const turn = Number(this.#intent.holds('turnRight')) - Number(this.#intent.holds('turnLeft'));
      if (turn) this.#intent.turn(turn * keyTurnDegreesPerSecond * seconds, 0);
      this.#gamepads.play(seconds);
    } else if (
      this.#startsByItself &&
      this.#root.activeElement === this.#element &&
      this.#gamepads.poll().length > 0
    ) {
      this.#switchTo('gamepad');
      this.capture();
    }
  }

  /** Call once a tick. A press since the last call counts, however short. Flying, and turning with a ship, need the `player`. */
  controls(player?: Player): PressedControls {
    this.#carriage.player = player;
    this.#intent.yaw += this.#carriage.takeTurn();
    const controls = this.#intent.take(player, this.#host.crawls);
    return this.#options.carryPitch ? { ...controls, pitch: this.pitch } : controls;
  }

  dispose(): void {
    this.release();
    this.#life.abort();
  }

  get #root(): Document | ShadowRoot {
    return this.#element.getRootNode() as Document | ShadowRoot;
  }

  get #startsByItself(): boolean {
    return this.#options.captureOnClick !== false && !this.#life.signal.aborted;
  }

  #switchTo(device: InputDevice): void {
    this.#device = device;
    if (device === 'touch' && this.#play) {
      this.#touchControls ??= this.#element.appendChild(createTouchControls(this.#host));
    } else if (this.#touchControls) {
      this.#touchControls.remove();
      this.#touchControls = undefined;
      this.#intent.letGo();
    }
  }

  #lock(): void {
    // Chromium grants a second request at once, before the lock is there, which would look like its loss.
    if (this.locked || this.#awaitsLock || this.#options.pointerLock === false) return;
    // Older browsers give no promise, and phones have no lock.
    const request: Promise<void> | undefined = this.#element.requestPointerLock?.();
    this.#awaitsLock = request !== undefined;
    request?.then(
      () => {
        this.#awaitsLock = false;
        // A lock can be won and lost again before the first event about it arrives.
        this.#wasLocked = this.captured;
        this.#lockChanged();
      },
      () => {
        // A refusal leaves dragging, and the next click asks again.
        this.#awaitsLock = false;
      },
    );
  }

  #listen(): void {
    const element = this.#element;
    const page = element.ownerDocument;
    const { signal } = this.#life;
    // On the window from the start, to be ahead of as many of the page's listeners as can be.
    for (const type of ['keydown', 'keypress', 'keyup'] as const) {
      page.defaultView?.addEventListener(type, (event) => this.#key(event), { signal, capture: true });
    }
    page.addEventListener('pointerlockchange', () => this.#lockChanged(), { signal });
    // Also outside the element, so that a page's own start button leads to the right controls.
    page.addEventListener(
      'pointerdown',
      (event) => {
        if (!this.#play) this.#device = event.pointerType === 'touch' ? 'touch' : 'keyboard';
      },
      { signal, capture: true },
    );
    element.addEventListener('pointerdown', (event) => this.#press(event), { signal });
    // A finger starts play only with a whole tap: a swipe scrolls the page.
    element.addEventListener(
      'click',
      (event) => {
        if (this.#device === 'touch' && this.#startsByItself && !hitsControl(event, element)) this.capture();
      },
      { signal },
    );
  }

  #listenDuringPlay(signal: AbortSignal): void {
    const element = this.#element;
    const page = element.ownerDocument;
    const scope = this.#options.scope ?? element;
    const leave = (event: Event): void => {
      const path = event.composedPath();
      const target = path[0] as Element;
      const tapped = this.#device === 'touch' && target.matches?.(tappedFields);
      const typing = event.type === 'focusin' && target.matches?.(fields) && !tapped;
      // From outside a closed shadow root, the path starts at its host.
      const { mode, host } = this.#root as ShadowRoot;
      if (
        typing ||
        !(path.includes(scope) || (mode === 'closed' && path[0] === host && event.currentTarget === page))
      )
        this.release();
    };
    for (const root of new Set([page, this.#root])) {
      for (const type of ['pointerdown', 'focusin'])
        root.addEventListener(type, leave, { signal, capture: true });
    }
    // Keys that are lifted in another window would stick.
    page.defaultView?.addEventListener('blur', () => this.release(), { signal });
    this.#pointers.listen(signal);
    // A tap has acted by now. Its click would go to whatever that action has put under the finger.
    const dropClick = (event: TouchEvent): void => {
      if (event.cancelable && !hitsControl(event, element)) event.preventDefault();
    };
    element.addEventListener('touchend', dropClick, { signal });

    const { touchAction, userSelect, webkitUserSelect } = element.style;
    Object.assign(element.style, { touchAction: 'none', userSelect: 'none', webkitUserSelect: 'none' });
    signal.addEventListener('abort', () =>
      Object.assign(element.style, { touchAction, userSelect, webkitUserSelect }),
    );
  }

  #key(event: KeyboardEvent): void {
    if (this.#play && !this.#element.isConnected) this.release();
    if (this.#play) {
      if (event.type === 'keydown') this.#pointers.endDoubleClick();
      return takeKey(event, this.#host, this.#options.onKey);
    }
    const focused = this.#root.activeElement === this.#element;
    if (event.type !== 'keydown' || event.key !== 'Enter' || !focused || !this.#startsByItself) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#switchTo('keyboard');
    this.capture();
  }

  #press(event: PointerEvent): void {
    if (hitsControl(event, this.#element)) return;
    const playing = this.captured;
    const finger = event.pointerType === 'touch';
    this.#switchTo(finger ? 'touch' : 'keyboard');
    if (!finger && event.button === 0 && (playing || this.#startsByItself)) this.capture();
    const isNearMiss = this.#touchControls && missesControl(this.#touchControls, event);
    if (playing && isNearMiss) this.#pointers.endDoubleClick();
    if (this.#play) this.#pointers.press(event, playing && !isNearMiss);
  }

  #lockChanged(): void {
    const { locked } = this;
    // The browser keeps the Escape that ends a lock to itself.
    if (this.#wasLocked && !locked) this.release();
    if (locked && !this.#play) this.#element.ownerDocument.exitPointerLock();
    if (locked) this.#pointers.forget();
    this.#wasLocked = locked && this.captured;
  }
}
