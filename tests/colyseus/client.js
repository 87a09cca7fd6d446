import { Predictor } from 'voxstep/net';

/** `room` comes from the Colyseus SDK's `joinOrCreate`. */
export function predictIn(room) {
  const client = new Predictor((bytes) => room.sendBytes('voxstep', bytes));
  room.onMessage('voxstep', client.receive);
  room.onLeave(() => client.close());
  return client;
}
