// What the checked scripts use of live.js, which is not checked itself.
export function parse(html: string): DocumentFragment;
export function morph(target: Element, html: string, swap?: string): Promise<void>;
export function follow(): Promise<void>;
