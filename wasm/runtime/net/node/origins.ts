import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { refuse } from '../../../core/arguments.js';

const parse = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/** Keeps the pages of other sites from reaching the server through a visitor's browser. */
export class Origins {
  readonly #origins: readonly string[];
  readonly #names: readonly string[];

  /** `origins` are allowed besides the server's own. */
  constructor(origins: readonly string[]) {
    if (!Array.isArray(origins)) refuse('origins', 'an array', origins);
    const urls = origins.map((origin) =>
      /^https?:/i.test(origin) && URL.canParse(origin)
        ? new URL(origin)
        : refuse('An origin', 'an address such as https://play.example', origin),
    );
    this.#origins = urls.map(({ origin }) => origin);
    this.#names = ['localhost', ...urls.map(({ hostname }) => hostname)];
  }

  /** Another site can point a name of its own at this address, so only known names are answered. */
  knowsHost({ headers }: IncomingMessage): boolean {
    const name = parse(`http://${headers.host ?? ''}`)?.hostname ?? '';
    return this.#names.includes(name) || isIP(name.replace(/^\[|\]$/g, '')) !== 0;
  }

  /** A client that is no browser sends no origin. */
  allows(request: IncomingMessage): boolean {
    const { origin, host = '' } = request.headers;
    if (!this.knowsHost(request)) return false;
    const own = ['http', 'https'].map((scheme) => parse(`${scheme}://${host}`)?.origin);
    return origin === undefined || this.#origins.includes(origin) || own.includes(origin);
  }
}
