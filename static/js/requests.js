// What every htmx request shares. A move carries the page's step, so that a stale button is refused, and a key of
// its own, under which it is sent again until it is answered, through a reload too.
import htmx from "../vendor/htmx/htmx.esm.min.js";
import { address, byId, emit, hear, kept, on, onHtmx, stop } from "./page.js";
import { dismiss, refuse } from "./refusal.js";

const UNREACHABLE = "The server could not be reached. Try again in a moment.";
const [outbox, save] = kept("outbox");
let resent;

// A push has an empty stand-in for each piece that the page shows already.
htmx.registerExtension("kept", { htmx_before_morph_node: (_, { newNode }) => !("kept" in newNode.dataset) });

// Chromium crashes when `moveBefore`, which a morph uses, moves a list of suggestions whose field has been removed.
const { moveBefore, insertBefore } = Element.prototype;
if (moveBefore) {
  Element.prototype.moveBefore = function (node, next) {
    (node instanceof HTMLDataListElement ? insertBefore : moveBefore).call(this, node, next);
  };
}

export const start = () => htmx.process(document.body);
export const swap = (target, text, style) => htmx.swap({ target, text, swap: style, sourceElement: target });
export const fetchInto = (target, path) => htmx.ajax("GET", path, { target, source: target });
const refusalIn = (html) => new DOMParser().parseFromString(html, "text/html").querySelector(".refusal");

on("submit", "form[hx-post]", (form, event) => {
  if (event.submitter?.matches("[aria-busy]:not([data-repeats])")) stop(event);
}, { capture: true });

onHtmx("config:request", (ctx, event) => {
  const { request, sourceElement: source, sourceEvent } = ctx;
  const button = (ctx.button = request.submitter ?? (sourceEvent.type === "click" ? source : null));
  if (source.matches("details:not([open]) > [data-fold]")) return event.preventDefault();
  const question = request.submitter?.getAttribute("hx-confirm");
  if (question && !confirm(question)) return event.preventDefault();
  const { pathname, search } = address(request.action);
  request.action = pathname + search;
  if (button) {
    dismiss();
    ctx.place = button.getBoundingClientRect();
    button.setAttribute("aria-busy", "true");
  }
  if (!request.submitter && !resent) return;
  request.timeout = 0;
  ctx.sentAt = Date.now();
  ctx.fetch = () => untilAnswered(ctx);
  ctx.move = resent ?? gathered(source, button, request);
  outbox[ctx.move.key] = ctx.move;
  emit("sending", ctx);
  save();
});

function gathered(form, button, { action, body }) {
  const key = `k${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  body.set("key", key);
  for (const name of [...body.keys()]) if (name.split(".")[0] === button.dataset.omit) body.delete(name);
  if (byId("sync") && !("anytime" in form.dataset)) body.set("step", byId("sync").dataset.step);
  return { key, action, fields: [...body] };
}

async function untilAnswered({ move, button, place, request }) {
  for (let tries = 1; ; tries++) {
    const headers = { ...request.headers, "Concede-Ask-First": !move.confirmed };
    const post = { method: "POST", headers, body: new URLSearchParams(move.fields), signal: AbortSignal.timeout(10_000) };
    const reply = await fetch(move.action, post).catch(() => null);
    const text = await reply?.text().catch(() => null);
    if (typeof text !== "string" || reply.status > 501) {
      const why = refusalIn(text ?? "")?.textContent.split(".")[0] ?? "The server has not answered yet";
      if (tries >= 3) refuse(`${why}. This is kept, and goes as soon as it can.`, button, place);
      await new Promise((resolve) => setTimeout(resolve, Math.min(400 * tries, 3000)));
      continue;
    }
    if (tries > 3) dismiss();
    const refusal = refusalIn(text);
    move.confirmed = refusal?.dataset.code === "ask_first" && confirm(refusal.textContent);
    if (!move.confirmed) return new Response(text || null, reply);
  }
}

onHtmx("finally:request", async (ctx) => {
  const { button, move, response, text } = ctx;
  const ok = response?.status < 400 && text !== undefined;
  if (move) {
    delete outbox[move.key];
    save();
    move.seq = Number(response?.headers.get("Concede-Seq"));
    emit(ok ? "sent" : "unsent", ctx);
  }
  const refusal = refusalIn(text ?? "");
  const replaced = ctx.request.signal.reason?.name === "AbortError";
  if (!ok && (button || move) && !replaced && refusal?.dataset.code !== "ask_first") {
    refuse(refusal?.textContent ?? UNREACHABLE, button, ctx.place);
  }
  if (move?.seq) await shown(move.seq);
  button?.removeAttribute("aria-busy");
});

/** A button stays pressed until the page shows what came of it. A move that changes nothing here is not pushed. */
const waiting = new Set();
const shown = (seq) =>
  new Promise((resolve) => {
    const check = () => !(Number(byId("sync")?.dataset.seq) < seq) && waiting.delete(check) && resolve();
    waiting.add(check);
    check();
    setTimeout(() => waiting.delete(check) && resolve(), 2000);
  });
hear("pushed", () => waiting.forEach((check) => check()));

addEventListener("load", () => {
  for (resent of Object.values(outbox)) htmx.ajax("POST", resent.action, { swap: "none" });
  resent = null;
});
