import type { InputAction, InputHost, ScreenPoint } from './intent.js';
import { createHoldMark } from './touch.js';

const mouseActions: readonly InputAction[] = ['primary', 'pick', 'secondary'];
const degreesPerPixel = { locked: 0.12, dragged: 0.28 };
/** A press that moves fewer pixels is a click or a tap. */
const slack = 8;
const longPressMilliseconds = 450;
const doubleClickMilliseconds = 500;
const pixelsPerWheelStep = 50;

/** Browsers report a jump across the screen now and then, most often just after the lock. */
const suddenJump = 250;

interface Drag {
  x: number;
  y: number;
  travelled: number;
  /** What lifting it in place does. */
  action: InputAction | undefined;
  /** Until a finger has rested long enough for a long press, and what shows that it has. */
  timer?: ReturnType<typeof setTimeout>;
  mark?: HTMLElement;
}

function disarm(drag: Drag): void {
  drag.action = undefined;
  clearTimeout(drag.timer);
  drag.mark?.remove();
}

/** Looking and clicking with a locked mouse, a dragged mouse or a finger. */
export class Pointers {
  readonly #host: InputHost;
  readonly #drags = new Map<number, Drag>();
  #lastJump = 0;
  #wheel = 0;
  /** When play started, until the next press or key. */
  #startedAt = -Infinity;

  constructor(host: InputHost) {
    this.#host = host;
  }

  /** Listens until `signal` ends the play. */
  listen(signal: AbortSignal): void {
    const { element } = this.#host;
    const page = element.ownerDocument;
    const options = { signal, capture: true };
    this.#startedAt = performance.now();
    page.addEventListener('pointermove', (event) => this.#drag(event), options);
    page.addEventListener('pointerup', (event) => this.#lift(event), options);
    page.addEventListener('pointercancel', (event) => this.#lift(event), options);
    element.addEventListener('mousemove', (event) => this.#moveLocked(event), options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    element.addEventListener('wheel', (event) => this.#scroll(event), { signal, passive: false });
    // Unlike pointerdown, this also reports a second button.
    element.addEventListener('mousedown', (event) => this.#pressLocked(event), options);
    signal.addEventListener('abort', () => this.forget());
  }

  /** Starts a drag. One that `acts` is a click or a tap if it ends in place. */
  press(event: PointerEvent, acts: boolean): void {
    if (this.#host.isLocked()) return;
    const finger = event.pointerType === 'touch';
    const action = finger ? 'secondary' : mouseActions[event.button];
    const drag: Drag = {
      x: event.clientX,
      y: event.clientY,
      travelled: 0,
      action: acts && !this.#isSecondClick(event) ? action : undefined,
    };
    this.#drags.set(event.pointerId, drag);
    if (!finger || !drag.action) return;
    // A long press acts only as it ends, since a resting finger may yet drag.
    drag.timer = setTimeout(() => {
      drag.action = 'primary';
      drag.mark = this.#host.element.appendChild(createHoldMark(this.#pointOf(drag)));
    }, longPressMilliseconds);
  }

  endDoubleClick(): void {
    this.#startedAt = -Infinity;
  }

  forget(): void {
    for (const drag of this.#drags.values()) disarm(drag);
    this.#drags.clear();
    this.#lastJump = this.#wheel = 0;
  }

  /** Whether a press only completes a double click on whatever started play. */
  #isSecondClick({ button, timeStamp }: MouseEvent): boolean {
    const second = button === 0 && timeStamp - this.#startedAt < doubleClickMilliseconds;
    this.endDoubleClick();
    return second;
  }

  #pointOf({ x, y }: Drag): ScreenPoint {
    const { left, top, width, height } = this.#host.element.getBoundingClientRect();
    return { x: ((x - left) / width) * 2 - 1, y: 1 - ((y - top) / height) * 2 };
  }

  #drag(event: PointerEvent): void {
    const drag = this.#drags.get(event.pointerId);
    if (!drag) return;
    // The button was lifted outside the frame.
    if (event.buttons === 0) return this.#lift(event);
    const right = event.clientX - drag.x;
    const down = event.clientY - drag.y;
    drag.x = event.clientX;
    drag.y = event.clientY;
    drag.travelled += Math.hypot(right, down);
    if (drag.travelled > slack) disarm(drag);
    this.#host.look(right * degreesPerPixel.dragged, -down * degreesPerPixel.dragged);
  }

  #lift(event: PointerEvent): void {
    const drag = this.#drags.get(event.pointerId);
    if (!drag) return;
    this.#drags.delete(event.pointerId);
    const { action } = drag;
    disarm(drag);
    if (action && event.type === 'pointerup') this.#host.act(action, this.#pointOf(drag));
  }

  #moveLocked({ movementX, movementY }: MouseEvent): void {
    if (!this.#host.isLocked()) return;
    const jump = Math.hypot(movementX, movementY);
    // A real flick builds up over several events.
    const sudden = jump > suddenJump + this.#lastJump * 3;
    this.#lastJump = sudden ? suddenJump / 3 : jump;
    if (!sudden) this.#host.look(movementX * degreesPerPixel.locked, -movementY * degreesPerPixel.locked);
  }

  #pressLocked(event: MouseEvent): void {
    if (!this.#host.isLocked()) return;
    event.preventDefault();
    if (!this.#isSecondClick(event) && event.button in mouseActions)
      this.#host.act(mouseActions[event.button]);
  }

  #scroll(event: WheelEvent): void {
    if (event.ctrlKey) return;
    event.preventDefault();
    // With Shift held, as when sneaking, the wheel scrolls sideways.
    this.#wheel += (event.deltaY || event.deltaX) * (event.deltaMode === 0 ? 1 : pixelsPerWheelStep);
    if (Math.abs(this.#wheel) < pixelsPerWheelStep) return;
    this.#host.act(this.#wheel > 0 ? 'next' : 'previous');
    this.#wheel = 0;
  }
}
