export type { Bytes, CloseOptions, Send } from './checks.js';
export type { ConnectionState } from './client/dialler.js';
export { Predictor } from './client/predictor.js';
export type * from './client/types.js';
export { connectWebSocket, type WebSocketConnection, type WebSocketOptions } from './client/websocket.js';
export type { Game, StepInfo } from './game.js';
export { protocolVersion } from './protocol/messages.js';
export { Authority } from './server/authority.js';
export type * from './server/types.js';
