import type { Connection } from '../../network/connection.js';
import { h, setText } from '../../ui/dom.js';
import type { App } from '../app.js';

const labels = {
  connecting: 'Connecting…',
  connected: 'Connected',
  stalled: 'No answer…',
  reconnecting: 'Reconnecting…',
  notSaving: 'Connected, not saving',
  closed: 'Not connected',
};

const savingTopic = 'saving';

/** On a server's page: always shows whether the player is on it, and warns while it cannot save. */
export function addServerStatus(
  app: App,
  connection: () => Connection | undefined,
  onclick: () => void,
): void {
  const label = h('span');
  const badge = h(
    'button',
    { className: 'server-status glass', title: 'Network (N)', ariaLive: 'polite', onclick },
    label,
  );
  app.layout.topLeft.append(badge);
  let savingFailed = false;

  function showSaving(fails: boolean): void {
    savingFailed = fails;
    app.notices.dismiss(savingTopic);
    const warning = 'The server cannot save. What is built now will be lost if it stops.';
    if (fails) app.notices.warn(warning, undefined, { topic: savingTopic });
    else if (connection()) app.notices.show('The server is saving again.');
  }

  app.on('frame', () => {
    const { state = 'closed', shown } = connection() ?? {};
    const savingFails = shown?.savingFails ?? false;
    const status = state === 'connected' && savingFails ? 'notSaving' : state;
    if (badge.dataset.status !== status) badge.dataset.status = status;
    setText(label, labels[status]);
    if (savingFails !== savingFailed) showSaving(savingFails);
  });
}
