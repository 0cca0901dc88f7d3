// What every other module needs: addresses inside this campaign, swaps, and storage that may be switched off.
import htmx from "../vendor/htmx/htmx.esm.min.js";

const { base, seat } = document.body.dataset;

export const byId = (id) => document.getElementById(id);

/** Always names the seat, since one browser may hold several. */
export function address(path) {
  const url = new URL(`${base}/${path}`, location.href);
  url.searchParams.set("seat", seat);
  return url;
}

export const fetchPartial = (path, options = {}) =>
  fetch(address(path), { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(15000), ...options });

/** A morph keeps typed text, the caret, focus and open <details>. */
export async function swap(target, text, style) {
  await htmx.swap({ target, text, swap: `${style} settle:0`, sourceElement: target });
  emit("swapped", target);
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`concede:${name}`, { detail }));
export const hear = (name, listener) => document.addEventListener(`concede:${name}`, (event) => listener(event.detail));

/** Listen for an event on any element that matches, now or after a swap. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

function shelf(open, prefix) {
  return {
    get(name) {
      try {
        return open().getItem(prefix + name);
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        if (value === null) open().removeItem(prefix + name);
        else open().setItem(prefix + name, value);
      } catch {
        // Storage is off or full. Only a draft or a preference goes unremembered.
      }
    },
  };
}

export const drafts = shelf(() => sessionStorage, `concede:${base}:${seat}:`);
export const preferences = shelf(() => localStorage, "concede:");
