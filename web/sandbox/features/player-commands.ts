import { Feather, MapPin, SwitchCamera } from 'lucide';
import type { PlayerMode } from '../../../wasm/core/index.js';
import type { App, MenuItem } from '../app.js';

const nextMode: Record<PlayerMode, PlayerMode> = { walk: 'mayFly', mayFly: 'noClip', noClip: 'walk' };
const modeNotices: Record<PlayerMode, string> = {
  walk: 'Walking.',
  mayFly: 'You may fly: jump twice to take off.',
  noClip: 'Flying through everything.',
};

export function addPlayerCommands(app: App): void {
  function changeMode(): void {
    const { player, freestMode } = app.source;
    if (!player) return;
    const mode = player.mode === freestMode ? 'walk' : nextMode[player.mode];
    if (app.apply({ type: 'setMode', id: player.id, mode })) app.notices.show(modeNotices[mode]);
  }

  function backToStart(): void {
    const { player, spawn = app.session.spawn } = app.source;
    if (player) app.apply({ type: 'teleport', id: player.id, to: spawn });
  }

  function add(key: string, label: string, icon: MenuItem['icon'], run: () => void): void {
    app.menu.push({ section: 'Player', label, icon, key, run });
    app.keys.add({ keys: [key.toLowerCase()], help: [key, label], run });
  }

  add('V', 'Change the camera', SwitchCamera, () => app.stage.nextCameraView());
  add('G', 'Walk, fly or pass through', Feather, changeMode);
  add('B', 'Back to the start', MapPin, backToStart);
}
