import { CloseCode, Room } from '@colyseus/core';
import { init, World } from 'voxstep';
import { Authority } from 'voxstep/net';

export class VoxelRoom extends Room {
  autoDispose = false; // Or the world would go with its last player.
  maxMessagesPerSecond = 200;
  links = new Map();

  async onCreate() {
    await init();
    const world = new World();
    world.fill({ x: -32, y: 63, z: -32 }, { x: 31, y: 63, z: 31 }, world.defineBlock({ name: 'stone' }));
    this.authority = new Authority(world, { spawn: { x: 0.5, y: 64, z: 0.5 } });
    this.onMessageBytes('voxstep', (client, bytes) => this.links.get(client)?.receive(bytes));
    this.setFixedTimestep(() => this.authority.step(), world.rules.tickRate);
  }

  onJoin(client) {
    const send = (bytes) => client.sendBytes('voxstep', bytes);
    const onClose = () => client.leave(CloseCode.CONSENTED);
    this.links.set(client, this.authority.connect(send, { onClose }));
  }

  onLeave(client) {
    this.links.get(client)?.close();
    this.links.delete(client);
  }

  // Without this, an exception in one room ends the process, with all its rooms.
  onUncaughtException(error, method) {
    console.error(`Room ${this.roomId}, in ${method}:`, error.cause);
  }

  onDispose() {
    this.authority?.world.dispose();
  }
}
