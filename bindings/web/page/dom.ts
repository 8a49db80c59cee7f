/** Finding and making elements. */

import type { Place, Point } from "../module/index.js";

export function byId<T extends Element = HTMLElement>(id: string): T {
  const found = document.querySelector<T>(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

type Attributes = Record<string, string | number>;

export function svg<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Attributes = {},
  ...children: (Element | string)[]
): SVGElementTagNameMap[Name] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** The `d` attribute of an SVG path through some points. */
export function polyline(points: readonly Place[]): string {
  return points.map(([x, y], at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

export function polygon(points: readonly Place[]): string {
  return `${polyline(points)}Z`;
}

/** The direction of each arrow key on the screen. */
export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Calls `handle` for keys that are not the browser's shortcuts. It says whether it used the key. */
export function onKey(
  target: HTMLElement | SVGElement,
  handle: (event: KeyboardEvent) => boolean,
): void {
  (target as HTMLElement).addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey) && handle(event)) event.preventDefault();
  });
}

/** Shows a message over the view, as text. An empty one clears it. */
export function notify(message: string): void {
  byId("notice-text").textContent = message;
  byId("notice").hidden = !message;
}

/** Clears the message, unless another has taken its place. */
export function retract(message: string): void {
  if (byId("notice-text").textContent === message) notify("");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function enableHistory(undo: boolean, redo: boolean): void {
  for (const [name, possible] of Object.entries({ undo, redo })) {
    for (const button of document.querySelectorAll(`.${name}`))
      button.toggleAttribute("disabled", !possible);
  }
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
