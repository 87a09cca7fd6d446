export interface Shortcut {
  /** Values of `KeyboardEvent.key` in lower case, or of `code`. */
  readonly keys: readonly string[];
  /** The key as the help shows it, and what it does. */
  readonly help?: readonly [string, string];
  readonly repeats?: boolean;
  run(event: KeyboardEvent): void;
}

function isTyping({ target }: KeyboardEvent): boolean {
  return (
    target instanceof Element && target.matches('textarea, select, input:not([type=range], [type=checkbox])')
  );
}

/** Single keys that work both while playing and while not. */
export class Keys {
  readonly shortcuts: Shortcut[] = [];

  add(shortcut: Shortcut): void {
    this.shortcuts.push(shortcut);
  }

  handle(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    // The place comes first: the digit row of an AZERTY keyboard types other characters.
    const find = (name: string): Shortcut | undefined =>
      this.shortcuts.find(({ keys }) => keys.includes(name));
    const shortcut = find(event.code) ?? find(event.key.toLowerCase());
    if (!shortcut) return;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.run(event);
  }
}
