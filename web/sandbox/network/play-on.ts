import type { PlayerInput } from '../../three/index.js';

const playKeys = ['Space', 'KeyW', 'KeyA', 'KeyS', 'KeyD'];

/** Whoever clicks a switch or a slider and then jumps or walks wants to try it. After Tab, Space still flips it. */
export function playOnAfterClick(panel: HTMLElement, input: PlayerInput, game: HTMLElement): void {
  let wasClicked = false;
  panel.addEventListener('pointerdown', () => (wasClicked = true));
  panel.ownerDocument.addEventListener('keyup', ({ key }) => (wasClicked &&= key !== 'Tab'));
  panel.addEventListener('keydown', (event) => {
    const isOnControl = (event.target as Element).matches('[type=checkbox], [type=range]');
    if (!wasClicked || !isOnControl || !playKeys.includes(event.code) || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    input.capture();
    game.dispatchEvent(new KeyboardEvent('keydown', event));
  });
}
