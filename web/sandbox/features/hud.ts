import { Play } from 'lucide';
import type { Action } from '../../../wasm/runtime/scene/index.js';
import type { App } from '../app.js';
import { controlsGuide, guideList, type Device } from '../controls-guide.js';
import { h, icon, setText } from '../../ui/dom.js';

const walkingKeys = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];
const invitations: Record<Device, string> = {
  keyboard: 'Click to play',
  touch: 'Tap to play',
  gamepad: 'Press a button to play',
};
const touchTip = 'Drag to look. Tap to place a block. Hold, then lift, to break one.';
/** The tip goes with the first block, or after so many ticks of play. */
const tipTicks = 500;

const useControls: Record<Device, string> = { keyboard: 'Q', touch: 'Hand button', gamepad: 'Pad ↑' };
const ridingHints: Partial<Record<Action['type'], string>> = { mount: 'ride', dismount: 'get off' };
const helmHints: typeof ridingHints = {
  mount: 'take the helm',
  dismount: 'leave the helm. Forward and back set the speed, left and right turn',
};

/** What lies over the game: the crosshair, the invitation to play, the main controls and the script's captions. */
export function addHud(app: App): void {
  const { stage, layout } = app;
  const { input } = stage;
  const crosshair = h('div', { className: 'crosshair' });
  const invitation = h('span');
  const play = h('button', { className: 'play', onclick: start }, icon(Play), invitation);
  const caption = h('p', { className: 'caption' });
  const tip = h('p', { className: 'tip', hidden: true }, touchTip);
  const offer = h('p', { className: 'caption' });
  const hints = h('div', { className: 'hints' });
  layout.game.append(crosshair);
  layout.game.after(hints);
  layout.prompts.append(caption, offer, tip, play);

  let device: Device = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';
  let tipTicksLeft = tipTicks;

  /** A paused recording only goes on, so that it can be watched. */
  function start(): void {
    if (stage.paused) stage.paused = false;
    else input.capture();
  }

  function showDevice(): void {
    hints.replaceChildren(guideList(controlsGuide[device].main));
    layout.root.dataset.device = device;
  }
  showDevice();

  // Whoever starts walking wants to play. The key is sent again, since the controls were not listening yet.
  app.keys.add({
    keys: walkingKeys,
    run(event) {
      input.capture();
      layout.game.dispatchEvent(new KeyboardEvent('keydown', event));
    },
  });

  app.on('edit', (action) => action?.type === 'setBlock' && (tipTicksLeft = 0));
  app.on('tick', () => !tip.hidden && tipTicksLeft--);
  app.on('frame', () => {
    const { captured } = input;
    if (captured && input.device !== device) {
      device = input.device;
      showDevice();
    }
    const touching = captured && device === 'touch';
    const resumption = device === 'touch' ? 'Paused. Tap to go on' : 'Paused. Press P to go on';
    layout.root.classList.toggle('touching', touching);
    crosshair.toggleAttribute('hidden', !captured || stage.cameraView === 'fixed');
    const deed = captured && !stage.paused ? stage.deedAtHand : undefined;
    const { player } = app.source;
    const atHelm = player?.vehicle?.kind === 'platform' && player.vehicle.cellsVersion > 0;
    const hint =
      deed && (deed.type === 'mount' ? deed.vehicle === player?.aboard?.id : atHelm)
        ? helmHints[deed.type]
        : deed && ridingHints[deed.type];
    setText(offer, hint ? `${useControls[device]}: ${hint}` : '');
    tip.toggleAttribute('hidden', !touching || tipTicksLeft <= 0 || hint !== undefined);
    play.toggleAttribute('hidden', touching || (captured && !stage.paused));
    setText(invitation, stage.paused ? resumption : invitations[device]);
    setText(caption, (app.local && !touching && app.session.scriptRunning && app.session.caption) || '');
  });
}
