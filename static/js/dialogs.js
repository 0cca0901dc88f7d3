// Dialogs, and the GM's "act for" panel. Both are fetched when asked for; a live one follows the pushes.
import { address, byId, emit, fetchPartial, hear, on, parse, swap } from "./page.js";
import { dismiss, refusalIn, refuse } from "./refusal.js";

const dialog = byId("dialog");
const acting = byId("acting");
const sources = new Map(); // where each open panel came from
let unsaved = false;

async function load(panel, path, button) {
  if (document.body.classList.contains("stream")) return false; // it would come as the GM sees it, with viewers watching
  const response = await fetchPartial(path).catch(() => null);
  const html = response ? await response.text() : "";
  if (!response?.ok) {
    refuse(refusalIn(html) ?? "The server could not be reached.", button);
    return false;
  }
  await show(panel, html);
  sources.set(panel, path);
  return true;
}

async function show(panel, html) {
  dismiss();
  sources.delete(panel);
  await swap(panel, html, "innerHTML");
  if (panel !== dialog) return;
  unsaved = false;
  document.querySelector(".menu:popover-open")?.hidePopover();
  if (!dialog.open) dialog.showModal();
  const field = dialog.querySelector("[data-live]:not(form)") ? null : dialog.querySelector("textarea[required], input[required], textarea, [data-copy]");
  (field ?? dialog.querySelector("[data-close]")).focus();
}

const mayLeave = () => !unsaved || confirm("Close without saving your changes?");

on("click", "[data-dialog]", (button) => mayLeave() && load(dialog, button.dataset.dialog, button));
// A part is shared between pages, so it cannot know the address for a link.
on("click", "[data-page]", (button) => location.assign(address(button.dataset.page)));
on("click", "[data-close]", () => mayLeave() && dialog.close());
on("input", "[data-guard]", () => (unsaved = true));
dialog.addEventListener("cancel", (event) => mayLeave() || event.preventDefault());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  unsaved = false;
  sources.delete(dialog);
  dismiss();
  dialog.replaceChildren();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

on("click", "[data-act-for]", async (button) => {
  const character = button.dataset.actFor;
  if (!character) return stopActing();
  if (!(await load(acting, `acting/${character}`, button))) return;
  dialog.close();
  emit("acting");
  acting.scrollIntoView({ block: "nearest" });
});

function stopActing() {
  sources.delete(acting);
  acting.replaceChildren();
}

hear("sent", ({ html, inDialog, stays }) => {
  if (html) show(dialog, html);
  else if (inDialog && !stays) dialog.close();
});

/** A menu left on its first option would follow whichever option comes first now. */
async function refresh(panel, html) {
  const menus = [...panel.querySelectorAll("select:not(:has([selected]))")].map((menu) => [menu, menu.value]);
  await swap(panel, html, "innerMorph");
  for (const [menu, value] of menus) {
    if ([...menu.options].some((option) => option.value === value)) menu.value = value;
  }
}

let latest = 0;
hear("pushed", () => {
  const turn = ++latest;
  sources.forEach(async (path, panel) => {
    if (!panel.querySelector("[data-live]")) return;
    const response = await fetchPartial(path).catch(() => null);
    const html = await response?.text();
    if (turn !== latest || sources.get(panel) !== path || !response) return;
    if (panel === acting && !parse(html).querySelector(".prompt")) stopActing();
    else if (response.ok) refresh(panel, html);
  });
});
