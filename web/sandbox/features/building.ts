import type { BlockHit, Vec3 } from '../../../wasm/core/index.js';
import { toPoint } from '../../../wasm/runtime/scene/format/geometry.js';
import { blockFacing, builtInBlocks, type Point } from '../../../wasm/runtime/scene/index.js';
import { blockIcon } from '../../three/textures/icon.js';
import { blockIn, type Aimed } from '../../stage/aim.js';
import type { App } from '../app.js';
import { Hotbar } from '../hotbar.js';
import { iconSize, placeableName } from '../items.js';
import { placePlatform } from '../platforms.js';

/** The cell on the near side of the face that was hit. */
function cellBefore({ cell, normal }: BlockHit): Vec3 {
  return { x: cell.x + normal.x, y: cell.y + normal.y, z: cell.z + normal.z };
}

/** Placing and breaking blocks, adding and removing creatures and platforms, and the hotbar's tools. */
export function addBuilding(app: App): void {
  const { stage } = app;
  const hotbar = new Hotbar(app);

  /** Air, liquids and plants give way to a placed block. What one stands on, climbs or opens does not. */
  function isReplaceable(cell: Vec3): boolean {
    const { world, isUsable } = app.source;
    const { name, boxes, climbable } = blockIn(world, cell);
    return boxes.length === 0 && !climbable && !isUsable?.(name);
  }

  function isClearOfBodies(cell: Vec3, name: string): boolean {
    const { world } = app.source;
    // A world defines some blocks only when they are first placed. Until then a full cube stands in.
    const standIn = builtInBlocks[name]?.liquid ? 'air' : 'stone';
    if (world.canPlace(cell, world.blockId(name) ?? world.blockId(standIn) ?? 0)) return true;
    // A spent arrow is simply built in.
    const inCell = world.bodiesIn({ min: cell, max: { x: cell.x + 1, y: cell.y + 1, z: cell.z + 1 } });
    return (
      inCell.length > 0 &&
      inCell.every((body) => body.kind === 'creature' && body.locomotion === 'projectile')
    );
  }

  function remove({ body, block }: Aimed): void {
    if (body && body.kind !== 'player') app.apply({ type: 'remove', id: body.id });
    else if (block && !body) app.apply({ type: 'setBlock', at: toPoint(block.cell), block: 'air' });
  }

  function place({ block }: Aimed): void {
    const { held } = hotbar;
    const { yaw } = stage.input;
    if (!block) return;
    // More of the same goes beside it, so that water and cobwebs can be heaped up.
    const replaces = isReplaceable(block.cell) && blockIn(app.source.world, block.cell).name !== held.name;
    const { x, y, z } = replaces ? block.cell : cellBefore(block);
    const at: Point = [x + 0.5, block.normal.y > 0 && !replaces ? block.point.y : y, z + 0.5];
    if (held.kind === 'block') {
      // The aim can pass a door or a fence post, and meet the floor of its cell.
      if (!isReplaceable({ x, y, z })) return app.notices.show('There is a block there already.');
      const name = blockFacing(held.name, yaw);
      if (!isClearOfBodies({ x, y, z }, name)) return app.notices.show('A body is in the way.');
      app.apply({ type: 'setBlock', at: [x, y, z], block: name });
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
      overlays.picked = body;
      return app.notices.show('Now pick a place for it.');
    }
    if (!overlays.picked || overlays.picked.removed) return app.notices.show('First pick a creature.');
    if (!block) return;
    const { x, y, z } = cellBefore(block);
    const isFloor = block.normal.y > 0 && !isReplaceable(block.cell);
    const to: Point = isFloor
      ? toPoint(block.point)
      : isReplaceable(block.cell)
        ? [block.cell.x + 0.5, block.cell.y, block.cell.z + 0.5]
        : [x + 0.5, y, z + 0.5];
    app.apply({ type: 'send', id: overlays.picked.id, visits: [to], showsPath: true });
  }

  function pick({ body, block }: Aimed): void {
    const { source } = app;
    const type = body && source.entryOf?.(body.id)?.type;
    if (type === 'arrow') return hotbar.take({ kind: 'tool', name: 'bow' });
    if (type) return hotbar.take({ kind: 'creature', name: type });
    const id = block && source.world.getBlock(block.cell);
    if (!id) return;
    const definition = source.world.blocks[id];
    const name = placeableName(source.scene, definition.name);
    // One state of a family, such as a door's top half, is not what placing it gives.
    const picture =
      name === definition.name ? blockIcon(definition, source.lookOf(name), iconSize) : undefined;
    hotbar.take({ kind: 'block', name, picture });
  }

  app.on('action', (action, point) => {
    if (action === 'next' || action === 'previous') return hotbar.shift(action === 'next' ? 1 : -1);
    if (action === 'camera') return;
    const aimed = stage.aim(point);
    const tool = hotbar.held.kind === 'tool' && hotbar.held.name;
    if (action === 'pick') pick(aimed);
    else if (tool === 'inspect') inspect(aimed);
    else if (tool === 'send') send(aimed);
    else if (tool === 'bow') stage.shoot(point);
    else if (action === 'primary') remove(aimed);
    else place(aimed);
  });

  app.on('frame', () => {
    const { input } = stage;
    const aimed =
      input.captured && input.device !== 'touch' && stage.cameraView !== 'fixed' ? stage.aim() : {};
    if (hotbar.held.name !== 'send') stage.overlays.picked = undefined;
    stage.overlays.aimedCell = aimed.body ? undefined : aimed.block?.cell;
  });
}
