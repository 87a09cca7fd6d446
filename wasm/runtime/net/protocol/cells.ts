// The cells of a platform on the wire: all of them once, and then only edits.
import { deflateSync, inflateSync } from 'fflate';
import { limits } from '../../../core/index.js';
import { ProtocolError, Writer, type Reader } from './bytes.js';
import { Parcel } from './parcels.js';

const Form = { gone: 0, whole: 1, edits: 2 } as const;
const mostCells = limits.maxHullSize ** 3;
const mostEdits = 256;

/** Without `cells`, the client may forget those that it has. */
export function cellsParcel(id: number, cells?: Uint16Array, known?: Uint16Array): Uint8Array {
  const writer = new Writer().uint(Parcel.cells).uint(id);
  if (!cells) return writer.uint(Form.gone).take();
  const edited: number[] = [];
  const isEditable = known?.length === cells.length;
  for (let i = 0; isEditable && i < cells.length && edited.length <= mostEdits; i++)
    if (cells[i] !== known[i]) edited.push(i);
  if (!isEditable || edited.length > mostEdits)
    return writer
      .uint(Form.whole)
      .uint(cells.length)
      .bytes(deflateSync(new Uint8Array(cells.buffer), { level: 3 }))
      .take();
  writer.uint(Form.edits).uint(edited.length);
  for (const i of edited) writer.uint(i).uint(cells[i]);
  return writer.take();
}

/** Puts a new array in place of the one that a platform had. */
export function readCells(reader: Reader, byId: Map<number, Uint16Array>): void {
  const id = reader.uint("a platform's id", 2 ** 32 - 2);
  const form = reader.uint('the form of cells', Form.edits);
  if (form === Form.gone) return void byId.delete(id);
  if (form === Form.whole) {
    const cells = new Uint16Array(reader.uint('the count of cells', mostCells));
    const bytes = inflateSync(reader.bytes('packed cells', 4 * mostCells), {
      out: new Uint8Array(cells.buffer),
    });
    if (bytes.length !== cells.byteLength) throw new ProtocolError('cells have the wrong size');
    return void byId.set(id, cells);
  }
  const cells = byId.get(id)?.slice();
  if (!cells) throw new ProtocolError('it edits cells that were never sent');
  for (let left = reader.uint('the count of edits', mostEdits); left > 0; left--)
    cells[reader.uint("a cell's index", cells.length - 1)] = reader.uint('a block id', limits.maxBlockTypes);
  byId.set(id, cells);
}
