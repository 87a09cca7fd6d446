// Clients for the server benchmark. It imports the source, so server.js bundles it.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { startTicking } from '../../wasm/runtime/net/ticker.ts';
import { Reader } from '../../wasm/runtime/net/protocol/bytes.ts';
import { Channel, readStreamData } from '../../wasm/runtime/net/protocol/channel.ts';
import { completeControls } from '../../wasm/runtime/net/protocol/controls.ts';
import { encodeInput } from '../../wasm/runtime/net/protocol/messages.ts';
import { largestParcel } from '../../wasm/runtime/net/protocol/parcels.ts';
import { seededRandom } from '../support/network.js';

const lead = 4;

/** To the server a full client. It builds no world, so that two hundred fit in one process. */
class Bot {
  pace = 1;
  #send;
  #channel = new Channel(largestParcel);
  #recent = [];
  #clock = 0;
  #heardTick = 0;
  #tick = 0;

  constructor(send) {
    this.#send = send;
  }

  receive(bytes) {
    const reader = new Reader(bytes);
    const [, , kind, tick, , heardClock] = Array.from({ length: 8 }, () => reader.uint());
    if (kind === 0) throw new Error(`A bot was sent away: ${bytes.subarray(4)}`);
    this.#channel.unload(readStreamData(reader), heardClock);
    this.#heardTick = tick;
  }

  step(controls) {
    const [clock, heardTick] = [++this.#clock, this.#heardTick];
    this.#tick = Math.max(this.#tick + 1, heardTick + lead);
    this.#recent = [...this.#recent.slice(-1), completeControls(controls)];
    const run = { firstTick: this.#tick - this.#recent.length, controls: this.#recent };
    this.#send(
      encodeInput({
        clock,
        heardTick,
        run,
        streamData: this.#channel.load(clock, 0),
      }),
    );
  }
}

/** Connects a client that runs and hops about: `Client` is `Predictor`, or by default a bot. */
export async function startClient(url, seed, Client = Bot) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}socket`);
  const client = new Client((bytes) => socket.send(bytes));
  socket.on('message', (bytes) => client.receive(bytes));
  await once(socket, 'open');
  const random = seededRandom(seed);
  let [yaw, steps] = [360 * random(), 0];
  const step = () => {
    // Straight at first, to get away from the others.
    yaw += steps++ > 300 && random() < 0.02 ? 360 * random() : random() - 0.5;
    client.step({ forward: 1, yaw, jump: true, sprint: seed % 2 === 0 });
  };
  const stopTicking = startTicking(() => 20 * client.pace, step);
  return { client, stop: () => [stopTicking(), socket.terminate()] };
}
