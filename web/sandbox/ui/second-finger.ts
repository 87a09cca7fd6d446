/** A finger that moves further, in pixels, scrolls. */
const slack = 12;

/** Browsers make no click of a tap while another finger is down, as one on the stick is. This does. */
export function clickWithSecondFinger(root: HTMLElement): void {
  /** By finger, where those landed that have had company. */
  const starts = new Map<number, Touch>();

  function land({ touches }: TouchEvent): void {
    if (touches.length === 1) return starts.clear();
    for (const touch of touches) if (!starts.has(touch.identifier)) starts.set(touch.identifier, touch);
  }

  function lift(event: TouchEvent): void {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const start = starts.get(identifier);
      starts.delete(identifier);
      const control = (target as Element).closest<HTMLElement>('button, label');
      if (!start || !control || Math.hypot(clientX - start.clientX, clientY - start.clientY) > slack)
        continue;
      // So that no browser clicks a second time.
      if (event.cancelable) event.preventDefault();
      control.click();
    }
  }

  root.addEventListener('touchstart', land, { passive: true });
  root.addEventListener('touchend', lift);
}
