import { init } from 'voxstep';
import { connectWebSocket } from 'voxstep/net';
import { PlayerInput, TickClock } from 'voxstep/three';
import { tickRate } from './course.js';
import { burst, chime, effects, newsOf } from './effects.js';
import { Action, game, playersOf } from './game.js';
import { showLoss, showResults, showRun } from './hud.js';
import { createPicture } from './picture.js';

await init();

// The key outlives a reload, and differs between windows.
const key = (sessionStorage.parkourKey ??= crypto.getRandomValues(new BigUint64Array(2)).join('-'));
const connection = connectWebSocket('/play', {
  game,
  key,
  onMessage: (bytes) => showResults(JSON.parse(new TextDecoder().decode(bytes))),
  onLost: (reason) => showLoss(connection.state === 'closed' ? reason : `${reason} Trying again…`, input),
});

let pressed = 0; // Presses wait here for the next tick.
const press = (action) => (pressed |= action);
const container = document.querySelector('#game');
const input = new PlayerInput(container, { onKey: ({ code }) => code === 'KeyT' && press(Action.restart) });
input.pitch = -20;
for (const name in Action) document.getElementById(name).onpointerdown = () => press(Action[name]);

const clock = new TickClock(tickRate);
let draw;

requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const { client } = connection;
  if (!client) return;
  clock.speed = client.pace;
  for (let ticks = clock.advance(now); ticks > 0; ticks--, pressed = 0) {
    const { forward, strafe, yaw, jump, sneak } = input.controls();
    client.step({ forward, strafe, yaw, jump, actions: pressed | (sneak ? Action.dash : 0) });
  }
  input.update(clock.seconds);

  for (const player of playersOf(client.world)) {
    const news = newsOf(player);
    if (news) burst(player.position, effects[news]);
    if (news && player === client.player) chime(effects[news]);
  }
  (draw ??= createPicture(container, connection))(client, input, clock);
  showRun(client, input);
});

Object.assign(window, { connection, input }); // To try things in the console.
