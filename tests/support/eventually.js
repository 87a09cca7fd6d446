import { expect } from 'vitest';

/** Like `expect.poll`, with patience for a page that is drawn in software. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });
