import { Vector3 } from 'three';
import type { BlockHit, Platform, Vec3 } from '../../../wasm/core/index.js';
import { toPoint } from '../../../wasm/runtime/scene/format/geometry.js';
import { blockFacing, builtInBlocks, type Point } from '../../../wasm/runtime/scene/index.js';
import { blockIcon } from '../../three/textures/icon.js';
import { blockHit, type Aimed } from '../../stage/aim.js';
import type { App } from '../app.js';
import { Hotbar } from '../hotbar.js';
import { iconSize, placeableName } from '../items.js';
import { placePlatform } from '../platforms.js';
import { ShipTool } from '../ship-tool.js';

/** The cell on the near side of the face that was hit, in the terrain or on the ship. */
function cellBefore({ cell, normal, point }: BlockHit, ship: Platform | undefined): Vec3 {
  const step = ship
    ? new Vector3().copy(ship.toLocal(new Vector3().addVectors(point, normal))).sub(ship.toLocal(point))
    : new Vector3().copy(normal);
  return step.round().add(cell);
}

const shipOf = (hit: BlockHit): Platform | undefined =>
  hit.platform?.cellsVersion ? hit.platform : undefined;

const on = (ship: Platform | undefined): { on?: number } => (ship ? { on: ship.id } : {});

/** Placing and breaking blocks, adding and removing creatures and platforms, and the hotbar's tools. */
export function addBuilding(app: App): void {
  const { stage } = app;
  const hotbar = new Hotbar(app);
  const shipTool = new ShipTool(app);

  /** Air, liquids and plants give way to a placed block. What one stands on, climbs or opens does not. */
  function isReplaceable(cell: Vec3, platform: Platform | undefined): boolean {
    const { world, isUsable } = app.source;
    const { name, boxes, climbable } = blockHit(world, { cell, platform });
    return boxes.length === 0 && !climbable && !isUsable?.(name);
  }

  function isClearOfBodies(cell: Vec3, name: string, ship: Platform | undefined): boolean {
    const { world } = app.source;
    // A world defines some blocks only when they are first placed. Until then a full cube stands in.
    const standIn = builtInBlocks[name]?.liquid ? 'air' : 'stone';
    const id = world.blockId(name) ?? world.blockId(standIn) ?? 0;
    if (ship) return ship.canPlace(cell, id);
    if (world.canPlace(cell, id)) return true;
    // A spent arrow is simply built in.
    const inCell = world.bodiesIn({ min: cell, max: { x: cell.x + 1, y: cell.y + 1, z: cell.z + 1 } });
    return (
      inCell.length > 0 &&
      inCell.every((body) => body.kind === 'creature' && body.locomotion === 'projectile')
    );
  }

  function remove({ body, block }: Aimed): void {
    if (body && body.kind !== 'player') app.apply({ type: 'remove', id: body.id });
    else if (block && !body)
      app.apply({ type: 'setBlock', at: toPoint(block.cell), block: 'air', ...on(shipOf(block)) });
  }

  function place({ block }: Aimed): void {
    const { held } = hotbar;
    const { yaw } = stage.input;
    if (!block) return;
    // More of the same goes beside it, so that water and cobwebs can be heaped up.
    const ship = shipOf(block);
    const replaces = isReplaceable(block.cell, ship) && blockHit(app.source.world, block).name !== held.name;
    const { x, y, z } = replaces ? block.cell : cellBefore(block, ship);
    const foot = { x: x + 0.5, y, z: z + 0.5 };
    const spot = ship?.toWorld(foot) ?? foot;
    const at: Point = [spot.x, block.normal.y > 0 && !replaces ? block.point.y : spot.y, spot.z];
    if (held.kind === 'block') {
      if (ship && !ship.canPlace({ x, y, z }, 0))
        return app.notices.show('The ship has no more room there. Dock it to build further.');
      // The aim can pass a door or a fence post, and meet the floor of its cell.
      if (!isReplaceable({ x, y, z }, ship)) return app.notices.show('There is a block there already.');
      const name = blockFacing(held.name, yaw - (ship?.yaw ?? 0));
      if (!isClearOfBodies({ x, y, z }, name, ship)) return app.notices.show('A body is in the way.');
      app.apply({ type: 'setBlock', at: [x, y, z], block: name, ...on(ship) });
    } else if (held.kind === 'creature') {
      app.apply({ type: 'spawn', creature: { type: held.name, at, yaw: Math.round(yaw + 180) % 360 } });
    } else if (held.name === 'lift' || held.name === 'ferry') {
      const actions = placePlatform(app.source.world, held.name, at, yaw);
      if (typeof actions === 'string') app.notices.show(actions);
      else actions.every((action) => app.apply(action));
    }
  }

  function inspect({ body }: Aimed): void {
    const chosen = body ?? app.source.player;
    if (chosen) app.emit('inspect', chosen.id);
  }

  /** One click picks a creature, and each one after that a place for it. */
  function send({ body, block }: Aimed): void {
    const { overlays } = stage;
    if (body?.kind === 'creature' && body.locomotion !== 'projectile') {
      if (body.locomotion === 'cart') return app.notices.show('A cart goes only where its rails lead.');
      overlays.picked = body;
      return app.notices.show('Now pick a place for it.');
    }
    if (!overlays.picked || overlays.picked.removed) return app.notices.show('First pick a creature.');
    if (!block) return app.notices.show('Pick a place on the ground.');
    const ship = shipOf(block);
    const replaces = isReplaceable(block.cell, ship);
    const { x, y, z } = replaces ? block.cell : cellBefore(block, ship);
    const foot = { x: x + 0.5, y, z: z + 0.5 };
    const to = toPoint(block.normal.y > 0 && !replaces ? block.point : (ship?.toWorld(foot) ?? foot));
    app.apply({ type: 'send', id: overlays.picked.id, visits: [to], showsPath: true });
  }

  function pick({ body, block }: Aimed): void {
    const { source } = app;
    const type = body && source.entryOf?.(body.id)?.type;
    if (type === 'arrow') return hotbar.take({ kind: 'tool', name: 'bow' });
    if (type) return hotbar.take({ kind: 'creature', name: type });
    const definition = block && blockHit(source.world, block);
    if (!definition || definition.name === 'air') return;
    const name = placeableName(source.scene, definition.name);
    // One state of a family, such as a door's top half, is not what placing it gives.
    const picture =
      name === definition.name ? blockIcon(definition, source.lookOf(name), iconSize) : undefined;
    hotbar.take({ kind: 'block', name, picture });
  }

  app.on('action', (action, point) => {
    if (action === 'next' || action === 'previous') return hotbar.shift(action === 'next' ? 1 : -1);
    if (action === 'camera') return;
    const tool = hotbar.held.kind === 'tool' && hotbar.held.name;
    const aimed = stage.aim(point, tool === 'send');
    if (action === 'pick') pick(aimed);
    else if (tool === 'inspect') inspect(aimed);
    else if (tool === 'send') send(aimed);
    else if (tool === 'ship') shipTool.use(aimed);
    else if (tool === 'bow') stage.shoot(point);
    else if (action === 'primary') remove(aimed);
    else place(aimed);
  });

  app.on('frame', () => {
    const { input } = stage;
    const sends = hotbar.held.name === 'send';
    const aimed =
      input.captured && input.device !== 'touch' && stage.cameraView !== 'fixed'
        ? stage.aim(undefined, sends)
        : {};
    if (!sends) stage.overlays.picked = undefined;
    stage.overlays.aimedCell = aimed.body ? undefined : aimed.block?.cell;
    stage.overlays.aimedPlatform = aimed.block?.platform;
    shipTool.isHeld = hotbar.held.kind === 'tool' && hotbar.held.name === 'ship';
  });
}
