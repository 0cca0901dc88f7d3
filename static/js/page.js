// What every other module needs: events, addresses inside this campaign, and storage that may be switched off.
const { base, seat } = document.body.dataset;

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Always names the seat, since one browser may hold several. */
export function address(path) {
  const url = new URL(path.startsWith("/") ? path : `${base}/${path}`, location.href);
  url.searchParams.set("seat", seat);
  return url;
}

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`concede:${name}`, { detail }));
export const hear = (name, listener) => document.addEventListener(`concede:${name}`, (event) => listener(event.detail));
export const onHtmx = (name, listener) => document.addEventListener(`htmx:${name}`, (event) => listener(event.detail.ctx, event));

/** Listen on any element that matches, now or after a swap. */
export function on(type, selector, listener, options) {
  const forward = (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  };
  document.addEventListener(type, forward, options);
}

/** As if it had been typed. */
export function fill(field, value) {
  if (value !== undefined) field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Strings by name. If storage is off or full, they last as long as the page. */
function shelf(area, prefix) {
  const memory = {};
  return {
    get(name) {
      try {
        return memory[name] ?? window[area].getItem(prefix + name);
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        window[area].setItem(prefix + name, value);
        delete memory[name];
      } catch {
        memory[name] = value;
      }
    },
  };
}

export const preferences = shelf("localStorage", "concede:");
const session = shelf("sessionStorage", "concede:");

/** An object of this tab's, and the function that makes it outlast a reload. */
export function kept(name, owner = `${base}:${seat}`) {
  const value = JSON.parse(session.get(`${owner}/${name}`) ?? "{}");
  return [value, () => session.set(`${owner}/${name}`, JSON.stringify(value))];
}
