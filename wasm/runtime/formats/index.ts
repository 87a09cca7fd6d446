export { describeBlock } from './blocks.js';
export { defineImportedBlock } from './define.js';
export { importBuild, type Build } from './staging/build.js';
export { StructureError } from './errors.js';
export { structureLimits } from './limits.js';
export { readStructure, type Structure, type StructureFormat } from './structure.js';
export type { ReadOptions } from './work.js';
