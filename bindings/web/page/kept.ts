/** What is built, kept in the browser from one visit to the next. */

import { notify } from "./dom.js";
import { siteOf } from "./effect.js";
import { format, type Settings } from "./settings.js";

const PREFIX = "quadrille/";
const WORK = "work/";

/** What the browser refused to keep. It lasts as long as the page. */
const unkept = new Map<string, string>();
const revisions = new Map<string, number>();

/** It says when something is kept: `here` in this tab, or `elsewhere`. */
export const changes = new EventTarget();

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  revisions.set(key, (revisions.get(key) ?? 0) + 1);
  changes.dispatchEvent(new Event("elsewhere"));
});

/** A browser that is told to keep nothing throws at any mention of its storage. */
function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function read(name: string): string | undefined {
  return unkept.get(name) ?? stored((storage) => storage.getItem(PREFIX + name) ?? undefined);
}

export function write(name: string, text: string): void {
  if (stored((storage) => (storage.setItem(PREFIX + name, text), true)))
    return void unkept.delete(name);
  if (unkept.size === 0) {
    notify("This browser's storage is off or full, so what you build lasts only until you leave.");
  }
  unkept.set(name, text);
}

export function forget(name: string): void {
  unkept.delete(name);
  stored((storage) => storage.removeItem(PREFIX + name));
}

/** What follows `folder` in each name that starts with it. */
export function namesIn(folder: string): string[] {
  const all = [...(stored(Object.keys) ?? []), ...[...unkept.keys()].map((name) => PREFIX + name)];
  const start = PREFIX + folder;
  return [...new Set(all.filter((key) => key.startsWith(start)))]
    .map((key) => key.slice(start.length))
    .sort();
}

/** A list of what was built at a site, and the address that it was last seen from. */
export interface Work {
  readonly address: string;
  readonly items: readonly unknown[];
}

export function workAt(site: string): Work | undefined {
  try {
    const { address, items } = JSON.parse(read(WORK + site) ?? "") as Partial<Work>;
    return typeof address === "string" && Array.isArray(items) ? { address, items } : undefined;
  } catch {
    return undefined;
  }
}

/** With no items, the site is as it was before anything was built. */
export function keepWork(settings: Settings, items: readonly unknown[] | undefined): void {
  const name = WORK + siteOf(settings);
  if (items) write(name, JSON.stringify({ address: format(settings), items }));
  else forget(name);
  changes.dispatchEvent(new Event("here"));
}

export function sitesWithWork(): string[] {
  return namesIn(WORK);
}

/** It changes with the site, and whenever another tab builds there. */
export function versionOf(settings: Settings): string {
  const site = siteOf(settings);
  return `${site} ${revisions.get(PREFIX + WORK + site) ?? 0}`;
}
