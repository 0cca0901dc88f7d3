// A form is a draft until it is sent. Its words, choices and rows outlast a push, a closed dialog and a reload.
import { addRow } from "./editor.js";
import { all, byId, hear, kept, on, onHtmx } from "./page.js";

const FORMS = "form[id][hx-post]";
const [drafts, save] = kept("drafts"); // by form, what differs from the server's; null for a row that was removed
const [given, saveGiven] = kept("given"); // the draft of a Roll or an offer, in case it is taken back

const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const read = (field) => (isBox(field) ? field.checked : field.value);
const write = (field, value) => (field[isBox(field) ? "checked" : "value"] = value);
const fields = (form) => all("input:not([type=hidden], [type=file]), select, textarea, [name=opened]", form);
const usual = (field) =>
  field.options ? (field.querySelector("[selected]") ?? field.options[0])?.value : field[isBox(field) ? "defaultChecked" : "defaultValue"];

/** A row goes by its own name, since its place in the list can change. */
function keyOf(field) {
  const row = field.closest("[data-row]")?.dataset.row;
  return (row ? field.name.replace(/\.\d+/, `.${row}`) : field.name) + (isBox(field) ? `=${field.value}` : "");
}

export const isDraft = (form) => Boolean(drafts[form?.getAttribute("id")]);

export function setDraft(id, draft) {
  if (Object.keys(draft ?? {}).some((key) => key !== "opened")) drafts[id] = draft;
  else delete drafts[id];
  save();
}

function record(form, { touched, removed = [] } = {}) {
  const id = form.getAttribute("id"), draft = { ...drafts[id] };
  for (const field of fields(form)) {
    // What a sheet was when the edit began goes with it, so that only the changes are saved.
    if (read(field) !== usual(field) || field.name === "opened") draft[keyOf(field)] = read(field);
    else if (field.name === touched?.name) delete draft[keyOf(field)];
  }
  for (const field of removed) draft[keyOf(field)] = null;
  setDraft(id, draft);
}

function restore(form) {
  const draft = drafts[form.getAttribute("id")] ?? {};
  const has = (key) => fields(form).some((field) => keyOf(field) === key);
  for (const key in draft) if (draft[key] !== null && !has(key)) addRow(form, key);
  let changed = false;
  for (const field of fields(form)) {
    const value = draft[keyOf(field)];
    if (value === null) field.closest("[data-row]").remove();
    else if (value === undefined && field.options && stillOffered(field)) write(field, menus.get(field));
    else if (read(field) !== (value ?? usual(field))) {
      write(field, value ?? usual(field));
      changed ||= !field.options || field.selectedIndex >= 0;
      for (let fold = field; value !== undefined && (fold = fold.parentNode.closest("details")); ) fold.open = true;
    }
  }
  if (changed) form.dispatchEvent(new Event("input"));
}

// What is inside a fold is fetched when it opens, so after a reload it opens again by itself.
const [folds, saveFolds] = kept("folds");
addEventListener("pagehide", () => saveFolds((folds.open = all("details[open]:has(> [data-fold])").map(({ id }) => id))));
addEventListener("load", () => folds.open?.forEach((id) => byId(id)?.setAttribute("open", "")));

// A menu left on its first option would follow whichever option comes first after a push.
let menus = new Map();
const stillOffered = (menu) => [...menu.options].some((option) => option.value === menus.get(menu));
onHtmx("before:swap", () => (menus = new Map(all("select:not(:has([selected]))").map((menu) => [menu, menu.value]))));

// The server's preview is for a form as it starts. One with a draft asks for its own again.
const previewAll = () => all(FORMS).filter(isDraft).forEach((form) => form.dispatchEvent(new Event("input")));
hear("pushed", previewAll);
onHtmx("after:swap", ({ target }) => target.matches("[data-fold]") && previewAll());

function restoreAll() {
  all(FORMS).forEach(restore);
  menus.clear();
}

on("input", FORMS, (form, event) => record(form, { touched: event.target }));
hear("removing", (row) => record(row.closest("form"), { removed: fields(row) }));
onHtmx("after:swap", restoreAll);
addEventListener("DOMContentLoaded", () => {
  // Someone quick may have typed before this script came.
  for (const form of all(FORMS)) if (!isDraft(form)) record(form);
  restoreAll();
});

hear("sending", ({ move, button, sourceElement: form }) => {
  if (!button) return;
  const id = form.getAttribute("id");
  Object.assign(move, { form: id, draft: drafts[id], returns: form.dataset.returns, after: Number(byId("sync")?.dataset.seq) });
});

// What was typed after sending is the next draft. A 202 only shows what the form would do.
hear("sent", ({ response, move: { form: id, draft, seq, after, returns } }) => {
  if (!draft || response.status === 202) return;
  setDraft(id, Object.fromEntries(Object.entries(drafts[id] ?? {}).filter(([key, value]) => value !== draft[key])));
  if (returns) given[returns] = { id, draft, seq, after };
  saveGiven();
  restoreAll();
  if (!drafts[id]) byId(id)?.closest("details.action")?.removeAttribute("open");
});

// `data-returns` names the log's line that the form's move makes, and the line that takes it back.
hear("line", (line) => {
  for (const [returns, { id, draft, seq, after }] of Object.entries(given)) {
    const [made, dropped] = returns.split(" "), { type } = line.dataset, later = line.dataset.seq > seq;
    if ((type === dropped && later) || (type === made && line.dataset.seq > after && line.querySelector("s"))) setDraft(id, draft);
    else if (type !== made || !later) continue;
    delete given[returns];
    saveGiven();
  }
});
