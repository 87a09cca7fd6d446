import { Predictor } from 'voxstep/net';

/** `room` comes from the Colyseus SDK's `joinOrCreate`. */
export function predictIn(room) {
  const client = new Predictor((bytes) => room.sendBytes('voxstep', bytes));
  // The SDK would try for a minute to resume, which this room never allows.
  room.reconnection.enabled = false;
  room.onMessage('voxstep', client.receive);
  room.onLeave(() => client.close());
  return client;
}
