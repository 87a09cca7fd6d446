export { serveWebSockets } from './serve.js';
export type * from './types.js';
