import type { InputHost, ScreenPoint } from './intent.js';

const stickSize = 116;
const knobTravel = 40;
/** In knob travels: pushing this far forward sprints. */
const sprintReach = 1.7;
const deadZone = 0.15;
/** A finger that lands within so many pixels of a button or the stick has only missed it. */
const nearMiss = 40;
const resting = '#14203359';
const pressed = '#ffffff66';

/**
 * Each button's size, distance from the right and from the bottom, and its icon in a 24 × 24 box. Pages keep
 * 168 × 132 pixels clear for them.
 */
const buttons = {
  jump: [68, 14, 8, 'M12 19V5M6 11l6-6 6 6'],
  sneak: [50, 92, 0, 'M12 4v11M7 10l5 5 5-5M6 20h12'],
  use: [44, 20, 88, 'M5 5c9 0 14 5 14 14zM8 16L19 5M15 5h4v4'],
  crawl: [44, 124, 56, 'M2 18h5v-7l7-1v8h4M19 5a2 2 0 1 0 .1 0'],
  interact: [44, 72, 78, 'M9 13V5a1.5 1.5 0 0 1 3 0v6l6 1.5V17l-2 4h-6l-5-6 1.5-1.5L9 15'],
} as const;

const above = (pixels: number): string => `calc(var(--voxstep-touch-bottom, 24px) + ${pixels}px)`;

/** Styled through the object model, which a content security policy allows. */
function disc(name: string, size: number, style: Partial<CSSStyleDeclaration>): HTMLElement {
  const element = document.createElement('div');
  element.setAttribute('part', `touch-${name}`);
  Object.assign(element.style, {
    position: 'absolute',
    boxSizing: 'border-box',
    width: `${size}px`,
    height: `${size}px`,
    display: 'grid',
    placeItems: 'center',
    border: '2px solid #ffffff8c',
    borderRadius: '50%',
    background: resting,
    touchAction: 'none',
    ...style,
  });
  return element;
}

function icon(outline: string): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  svg.setAttribute('viewBox', '0 0 24 24');
  path.setAttribute('d', outline);
  svg.append(path);
  Object.assign(svg.style, {
    width: '60%',
    fill: 'none',
    stroke: '#fff',
    strokeWidth: '2.2',
    strokeLinecap: 'round',
    strokeLinejoin: 'round',
  });
  return svg;
}

/** Follows one finger from where it lands on `element` until it lifts. */
function track(element: HTMLElement, move: (event: PointerEvent) => void, lift: () => void): void {
  let finger: number | undefined;
  element.addEventListener('pointerdown', (event) => {
    event.stopPropagation();
    if (finger !== undefined) return;
    finger = event.pointerId;
    element.setPointerCapture(finger);
    move(event);
  });
  element.addEventListener('pointermove', (event) => event.pointerId === finger && move(event));
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== finger) return;
      finger = undefined;
      lift();
    });
  }
}

function stick({ intent }: InputHost): HTMLElement {
  const base = disc('stick', stickSize, { left: '16px', bottom: above(0) });
  const knob = disc('knob', 50, { position: 'static', background: pressed });
  base.append(knob);
  const lean = (right: number, forward: number, time: number): void => {
    const length = Math.hypot(right, forward);
    const scale = length < deadZone ? 0 : 1 / Math.max(1, length);
    intent.lean('touch', right * scale, forward * scale);
    if (forward > sprintReach) intent.press('stick', 'sprint', time);
    else intent.lift('stick');
    knob.style.transform = `translate(${right * scale * knobTravel}px, ${-forward * scale * knobTravel}px)`;
  };
  const move = ({ clientX, clientY, timeStamp }: PointerEvent): void => {
    const { left, top, width, height } = base.getBoundingClientRect();
    lean((clientX - left - width / 2) / knobTravel, (top + height / 2 - clientY) / knobTravel, timeStamp);
  };
  track(base, move, () => lean(0, 0, 0));
  return base;
}

/** A ring round a finger that has rested long enough: lifting it now is a long press. */
export function createHoldMark({ x, y }: ScreenPoint): HTMLElement {
  const place = { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%`, translate: '-50% -50%' };
  return disc('hold', 84, { ...place, border: '4px solid #fff', pointerEvents: 'none' });
}

export function missesControl(controls: HTMLElement, { clientX, clientY }: PointerEvent): boolean {
  return [...controls.children].some((control) => {
    const { left, top, width } = control.getBoundingClientRect();
    const radius = width / 2;
    return width > 0 && Math.hypot(clientX - left - radius, clientY - top - radius) < radius + nearMiss;
  });
}

/** A stick at the bottom left and buttons at the bottom right, to be laid over the picture. */
export function createTouchControls(host: InputHost): HTMLElement {
  const controls = document.createElement('div');
  controls.ariaHidden = 'true';
  controls.append(stick(host));
  /** `press` says whether the button then looks pressed; without `lift` it stays so. */
  const add = (name: keyof typeof buttons, press: (time: number) => boolean, lift?: () => void): void => {
    const [size, right, bottom, outline] = buttons[name];
    const element = disc(name, size, { right: `${right}px`, bottom: above(bottom) });
    element.append(icon(outline));
    const move = ({ type, timeStamp }: PointerEvent): void => {
      if (type === 'pointerdown') element.style.background = press(timeStamp) ? pressed : resting;
    };
    track(element, move, () => {
      if (!lift) return;
      lift();
      element.style.background = resting;
    });
    controls.append(element);
  };
  const { intent, use } = host;
  for (const button of ['jump', 'sneak', 'use'] as const) {
    const press = (time: number): boolean => {
      intent.press(`touch ${button}`, button, time);
      return true;
    };
    add(button, press, () => intent.lift(`touch ${button}`));
  }
  if (host.crawls) add('crawl', () => intent.toggle('touch', 'crawl'));
  if (use) {
    add('interact', () => {
      use();
      return false;
    });
  }
  return controls;
}
