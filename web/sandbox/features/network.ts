import { Wifi } from 'lucide';
import { Connection, type ConnectionOptions } from '../../network/connection.js';
import { badConditions, conditionSliders } from '../../network/line.js';
import { settingsFor, switches, type Settings } from '../../network/settings.js';
import { dialServer, dialWorker } from '../../network/transports.js';
import { h, setText } from '../../ui/dom.js';
import { section, sliderField, switchField } from '../../ui/fields.js';
import { isEdit } from '../../../wasm/runtime/scene/format/actions.js';
import type { App } from '../app.js';
import { playOnAfterClick } from '../network/play-on.js';
import { explanation, Measures } from '../network/measures.js';
import { addServerStatus } from '../network/server-status.js';
import '../styles/network.css';

const topic = 'network';

function lineSliders(settings: Settings, onChange: () => void): HTMLElement[] {
  return conditionSliders.map(([name, scale]) => {
    const onInput = (value: number): void => {
      slider.show((settings[name] = Math.max(0, Math.min(scale.max, value))));
      onChange();
    };
    const slider = sliderField({ ...scale, value: settings[name], onInput });
    return slider.element;
  });
}

function lossText(...[count, why]: Parameters<ConnectionOptions['onEditsLost']>): string {
  const edits = count === 1 ? 'last edit' : `last ${count} edits`;
  return why === 'unanswered'
    ? `Your ${edits} may not have reached the server.`
    : `The server has restarted, and had not saved your ${edits}.`;
}

/** Plays as a client: of the server that the page came from, or else of an authority in a worker. */
export function addNetwork(app: App): void {
  const server = dialServer();
  const settings = settingsFor(server ? { latency: 0, jitter: 0, loss: 0 } : badConditions);
  // On a real server it would follow at everyone's heels.
  settings.ghost = !server;
  const measures = new Measures();
  const status = h('p', { className: 'network-note', role: 'status' });
  const idleText = server
    ? 'You are playing alone.'
    : 'A copy of this scene runs on a server inside the page, behind a line as bad as you like.';
  let connection: Connection | undefined;
  let warning: string | undefined;

  /** The same warning does not come back once it has been dismissed. */
  function warn(text?: string, action?: { label: string; run(): void }): void {
    if (text === warning) return;
    warning = text;
    app.notices.dismiss(topic);
    if (text) app.notices.warn(text, undefined, { topic, action });
  }

  function connectedText(saves: boolean): string {
    if (!server) return 'You are in a copy: edits are not kept.';
    return `Connected to ${location.host}.${saves ? '' : ' It keeps edits only until it stops.'}`;
  }

  function connect(): void {
    setText(status, 'Connecting…');
    checkbox.checked = true;
    warn();
    connection = new Connection({
      dial: server ?? dialWorker(app.session.toScene()),
      settings,
      toServer: server !== undefined,
      onReady(source) {
        const { view, look } = app.stage.viewing;
        if (app.local) app.source = source;
        else app.resume(source);
        if (!server) app.stage.viewing = { view, look };
        measures.reset();
        warn();
        setText(status, connectedText(source.saves));
      },
      onLost(reason) {
        if (server) setText(status, 'Connecting…');
        else disconnect();
        warn(server ? `${reason} Trying again…` : `The network mode has stopped. ${reason}`);
      },
      onRefusal: (reason) => app.notices.show(reason),
      onEditsLost: (...loss) => server && app.notices.warn(lossText(...loss)),
    });
  }

  function disconnect(): void {
    if (connection?.shown === app.source) app.source = app.session;
    connection?.close();
    connection = undefined;
    checkbox.checked = false;
    measures.reset();
    warn();
    setText(status, idleText);
  }

  /** What was measured belongs to the settings before. */
  function measureAfresh(): void {
    measures.reset();
    connection?.shown?.inputDelay.forget();
  }

  const clientSwitches = switches.flatMap(([name, text, meaning]) => [
    switchField(text, settings[name], (on) => {
      settings[name] = on;
      if (name !== 'ghost') measureAfresh();
    }),
    explanation(meaning),
  ]);
  const label = server ? 'Play on the server' : 'Play over a network';
  const mainSwitch = switchField(label, false, (on) => (on ? connect() : disconnect()));
  const checkbox = mainSwitch.querySelector('input') as HTMLInputElement;
  const panel = app.panels.add({
    title: 'Network',
    icon: Wifi,
    key: 'N',
    staysOpen: true,
    content: [
      mainSwitch,
      status,
      ...measures.plots,
      section('The client', ...clientSwitches),
      section(server ? 'Make the line worse' : 'The line', ...lineSliders(settings, measureAfresh)),
      section('Now', ...measures.figures),
    ],
  });
  playOnAfterClick(mainSwitch.parentElement as HTMLElement, app.stage.input, app.layout.game);
  if (server)
    addServerStatus(
      app,
      () => connection,
      () => (panel.isOpen ? panel.close() : panel.open()),
    );

  // A link names a scene of its own to open.
  let joins = server !== undefined && location.hash === '';
  app.on('open', () => {
    const leaves = server && connection;
    disconnect();
    if (joins) connect();
    else if (leaves)
      warn('You have left the server. What you build here stays in this browser.', {
        label: 'Go back',
        run: connect,
      });
    joins = false;
  });
  app.on('edit', (action) => {
    if (!server && !app.local && action && isEdit(action))
      warn('Network mode plays a copy: what you change here is not kept.');
  });
  app.on('tick', () => panel.isOpen && connection?.shown && measures.record(connection.shown));
  app.on('frame', () => panel.isOpen && measures.draw());
}
