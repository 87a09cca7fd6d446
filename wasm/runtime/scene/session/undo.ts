import type { Action, RecordedAction } from '../format/actions.js';

const deepestUndo = 1000;

/** The inverses of what was done and undone. Never changed once made, so that keyframes can share them. */
export type UndoStacks = Readonly<Record<'undo' | 'redo', readonly Action[]>>;

export const emptyStacks: UndoStacks = { undo: [], redo: [] };

/** A slider sends many actions, which are undone as one. */
export function sliderOf(action: Action | undefined): string | undefined {
  if (action?.type === 'setRules') return Object.keys(action.rules).join();
  if (action?.type === 'setBodyRules') return `${action.id} ${Object.keys(action.rules)}`;
  if (action?.type === 'setBody') return `${action.id} ${Object.keys(action)}`;
  return action?.type === 'setCrowd' ? action.type : undefined;
}

export function stacksAfter(
  stacks: UndoStacks,
  { as, undoable }: RecordedAction,
  inverse?: Action,
): UndoStacks {
  if (undoable === false) return stacks;
  const { undo, redo } = stacks;
  const topped = (stack: readonly Action[]): readonly Action[] =>
    inverse ? [...stack.slice(1 - deepestUndo), inverse] : stack;
  if (as === 'undo') return { undo: undo.slice(0, -1), redo: topped(redo) };
  if (as === 'redo') return { undo: topped(undo), redo: redo.slice(0, -1) };
  const slider = sliderOf(inverse);
  return { undo: slider && slider === sliderOf(undo.at(-1)) ? undo : topped(undo), redo: [] };
}
