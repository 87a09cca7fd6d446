import { init } from 'voxstep';
import { connectWebSocket } from 'voxstep/net';
import { PlayerInput, TickClock } from 'voxstep/three';
import { tickRate } from './course.js';
import { Action, game } from './game.js';
import { hud } from './hud.js';
import { createPicture } from './picture.js';

await init();

// The key outlives a reload, and differs between windows.
sessionStorage.parkourKey ??= crypto.getRandomValues(new BigUint64Array(2)).join('-');
let draw;
const connection = connectWebSocket('/play', {
  game,
  key: sessionStorage.parkourKey,
  // After a break the world is a new one, so the page starts afresh.
  onReady: (client) => (draw = draw ? location.reload() : createPicture(container, client)),
  onMessage: (bytes) => hud.showResults(JSON.parse(new TextDecoder().decode(bytes))),
  onLost(reason) {
    input.release();
    hud.showDisconnection(connection.state === 'closed' ? reason : `${reason} Trying again…`);
  },
});

// Presses wait here for the next tick.
let pressed = 0;
const press = (action) => (pressed |= action);
const container = document.querySelector('#game');
const input = new PlayerInput(container, { onKey: ({ code }) => code === 'KeyT' && press(Action.restart) });
input.pitch = -20;
for (const name in Action) document.getElementById(name).onpointerdown = () => press(Action[name]);

function takeControls() {
  const { forward, strafe, yaw, jump, sneak } = input.controls();
  const actions = pressed | (sneak ? Action.dash : 0);
  pressed = 0;
  return { forward, strafe, yaw, jump, actions };
}

const clock = new TickClock(tickRate);

requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const { client } = connection;
  if (!draw) return;
  clock.speed = client.pace;
  const ticks = clock.advance(now);
  input.update(clock.seconds);
  for (let tick = 0; tick < ticks; tick++) client.step(takeControls());
  draw(input, clock);
  hud.update(client, input);
});

Object.assign(window, { connection, input }); // To try things in the console.
