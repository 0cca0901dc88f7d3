// What htmx swaps into the dialog opens it. An unsaved edit is not closed without asking, and is back after a reload.
import { isDraft, setDraft } from "./drafts.js";
import { all, byId, emit, hear, kept, on, onHtmx, stop } from "./page.js";
import { dismiss } from "./refusal.js";
import { fetchInto, swap } from "./requests.js";

const dialog = byId("dialog"), acting = byId("acting");
const [shown, save] = kept("dialog");
let opening = 0; // tells one showing of the dialog from the next

const unsaved = () => all("[data-guard]", dialog).filter(isDraft);

function mayLeave() {
  if (unsaved().length && !confirm("Close without saving your changes?")) return false;
  for (const form of unsaved()) setDraft(form.getAttribute("id"), null);
  return true;
}

function close() {
  dialog.close();
  dismiss();
  opening++;
  shown.path = null;
  save();
  swap(dialog, "", "innerHTML");
}

on("click", "[hx-get][hx-target='#dialog']", (_, event) => mayLeave() || stop(event), { capture: true });
on("click", "#dialog [data-close]", () => mayLeave() && close());
// A browser lets a page refuse only the first Escape, so the key itself is taken.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !dialog.open || document.querySelector("dialog.light[open]")) return;
  event.preventDefault();
  if (mayLeave()) close();
});
dialog.addEventListener("close", () => !dialog.open && dialog.firstChild && close());
addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());

hear("sending", (ctx) => {
  ctx.opening = opening;
  ctx.closes = ctx.button?.matches("#dialog :not([data-stay], [data-stay] *)");
  ctx.around = ctx.button?.closest("form");
});
hear("sent", (ctx) => {
  if (!ctx.closes || ctx.text || ctx.opening !== opening) return;
  if (ctx.around && ctx.around !== ctx.sourceElement) setDraft(ctx.around.getAttribute("id"), null);
  if (!isDraft(ctx.around) && !unsaved().length) close();
  else if (ctx.sourceElement.matches("[data-guard]")) fetchInto(dialog, shown.path); // the rest is an edit of what was just saved
});

onHtmx("before:swap", (ctx, event) => {
  if (ctx.target !== dialog || ctx.swap === "none" || !ctx.text) return;
  if (ctx.move && ctx.opening !== opening) event.preventDefault();
  else dismiss();
});

onHtmx("after:swap", ({ target, swap: style, text, request }) => {
  if (style === "none" || !text) return;
  if (target === acting) {
    close();
    emit("acting");
    acting.scrollIntoView({ block: "nearest" });
  } else if (target === dialog) {
    opening++;
    if (request.method === "GET") shown.path = request.action;
    save();
    all("dialog.light").forEach((light) => light.close());
    if (!dialog.open) dialog.showModal();
    (dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]")).focus();
  } else if (target.parentNode === acting && !acting.querySelector(".prompt")) swap(acting, "", "innerHTML");
});
on("click", "#acting [data-close]", () => swap(acting, "", "innerHTML"));

addEventListener("pagehide", () => {
  shown.reopen = all("form", dialog).some(isDraft) && location.pathname;
  save();
});
addEventListener("load", () => shown.path && shown.reopen === location.pathname && fetchInto(dialog, shown.path));
