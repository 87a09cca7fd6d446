import { stanceOf, type SceneHost, type Stance } from '../../host/scene-host.js';
import type { Link } from '../../net/index.js';
import type { ServeOptions } from '../../net/node/index.js';

const mostRemembered = 1024;

/** Lets clients into a scene as guests. One that comes again with the same key goes on where it was. */
export function admitGuests(host: SceneHost): ServeOptions['connect'] {
  const stances = new Map<string, Stance>();

  function remember(key: string, { player }: Link): void {
    stances.delete(key);
    stances.set(key, stanceOf(player));
    const [oldest] = stances.keys();
    if (stances.size > mostRemembered) stances.delete(oldest);
  }

  return (send, { key }) => {
    const link: Link = host.join(send, {
      role: 'guest',
      stance: stances.get(key ?? ''),
      onClose: () => key && remember(key, link),
    });
    return link;
  };
}
