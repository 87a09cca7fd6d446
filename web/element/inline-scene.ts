// A scene that is written as JSON inside the element: in a script, or in a block of code.

const typed = 'script[type="application/json" i]';
/** What MkDocs Material leaves, if it got there before the element was defined. */
const untyped = 'script:not([type], [src])';

/** Resolves once every element of the page has all its children. */
export async function pageParsed(): Promise<void> {
  if (document.readyState !== 'loading') return;
  await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
}

/** The Markdown of MkDocs ends a paragraph before a block of code or a script that is not indented, and so moves it out of the element. */
function splitOff({ parentElement, nextSibling }: Element): Element[] {
  const next = parentElement?.localName === 'p' && !nextSibling && parentElement.nextElementSibling;
  return next ? [next] : [];
}

const candidatesIn = (element: Element): Element[] => [...element.children, ...splitOff(element)];
const startsAnObject = (text: string | null | undefined): boolean => /^\s*\{/.test(text ?? '');

function scriptOf(element: Element): HTMLScriptElement | undefined {
  const candidates = candidatesIn(element) as HTMLScriptElement[];
  return (
    candidates.find((each) => each.matches(typed)) ??
    candidates.find((each) => each.matches(untyped) && startsAnObject(each.text))
  );
}

/** Site generators wrap the code in elements of their own. This is the outermost. */
export function codeBlockOf(element: Element): HTMLElement | undefined {
  return candidatesIn(element).find((each) => startsAnObject(each.querySelector('pre code')?.textContent)) as
    HTMLElement | undefined;
}

/** Docusaurus ends its lines with `<br>`. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  return node.nodeName === 'BR' ? '\n' : [...node.childNodes].map(textOf).join('');
}

export function inlineScene(element: Element): string | undefined {
  const code = codeBlockOf(element)?.querySelector('pre code');
  return scriptOf(element)?.text ?? (code ? textOf(code) : undefined);
}

/** A block that was moved out of the element would show on the page. */
export function adoptCodeBlock(element: Element): void {
  const block = codeBlockOf(element);
  if (block && block.parentNode !== element) element.append(block);
}

/** Says so if Markdown has read a script's JSON as prose, which it does only within a paragraph or a list's item. */
export function manglingOf(element: Element): string | undefined {
  const script = scriptOf(element);
  const trace =
    script?.closest('p, li') && /<\/?(p|em|strong|code|a|br)\b[^<>]*>|&[a-z]+;/.exec(script.text)?.[0];
  if (!trace) return undefined;
  return `Markdown has changed this scene: it now holds "${trace.slice(0, 40)}". Write the JSON in a fenced block of code, in place of the script.`;
}

/**
 * After an instant navigation, MkDocs Material replaces each script with a copy that has no type.
 * The browser would run the JSON as code, and throw.
 */
export function keepScriptType(element: Element): void {
  const script = scriptOf(element);
  if (!script) return;
  script.replaceWith = (...copies) => {
    for (const copy of copies) if (copy instanceof HTMLScriptElement) copy.type ||= script.type;
    Element.prototype.replaceWith.apply(script, copies);
  };
}
