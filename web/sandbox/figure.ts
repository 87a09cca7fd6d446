import type { World } from '../../wasm/core/index.js';
import { toVec } from '../../wasm/runtime/scene/format/geometry.js';
import { loadScene, type Point, type Scene, type Session } from '../../wasm/runtime/scene/index.js';
import { blockIn } from '../stage/aim.js';

/** The scene as it is now, with what its script counts on put back: the player's start, its vehicle and its doors. */
export function figureOf(session: Session): Scene {
  const now = session.toScene();
  const { script, scriptProgress, player: { yaw, mode, rides, respawn } = {} } = session.scene;
  if (!script?.length) return now;
  const player = { ...now.player, at: session.spawn, yaw, mode, respawn, rides: undefined };
  const opened = loadScene({ ...session.scene, creatures: undefined, player, script: undefined });
  const figure = loadScene({ ...now, player, scriptProgress });
  try {
    const nameAt = (world: World, at: Point): string => blockIn(world, toVec(at)).name;
    for (const at of script.flatMap(({ use }) => (use ? [use] : [])))
      if (nameAt(figure.world, at) !== nameAt(opened.world, at)) figure.apply({ type: 'use', at });
    const scene = figure.toScene();
    const vehicles = [...(scene.creatures ?? []), ...(scene.platforms ?? [])];
    const hasVehicle = vehicles.filter(({ name }) => name === rides?.vehicle).length === 1;
    return {
      ...scene,
      player: { ...scene.player, rides: hasVehicle ? rides : undefined },
      // Thousands of places would not fit into a page.
      creatures: scene.creatures?.map((entry) => (entry.maxCount ? { ...entry, places: undefined } : entry)),
    };
  } finally {
    for (const { world } of [opened, figure]) world.dispose();
  }
}
