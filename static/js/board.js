// Tokens are the checkboxes of the board's form, and each zone has a button that sends it. A drag ticks and presses them.
import { all, byId, emit, fill, hear, on, onHtmx, stop } from "./page.js";

const { seat } = document.body.dataset, isGm = document.body.matches(".gm");
const DRAG_FROM = 8, MOST_COLUMNS = 4; // pixels; zones side by side
const ticked = () => all(".token :checked");
const isMovable = (box) => isGm || box.dataset.seat === seat;
let drag, dropped = -Infinity, pressed;

function tick(box, checked) {
  if (box.checked === checked) return;
  box.checked = checked;
  fill(box);
}

const letGo = (kept) => ticked().forEach((box) => box !== kept && tick(box, false));

// The GM gathers several tokens to move at once. A player holds one at a time.
on("input", "#map-form", (_, { target }) => {
  if (!isGm && target.checked) letGo(target);
  document.body.classList.toggle("moving", ticked().length > 0 && ticked().every(isMovable));
  document.body.classList.toggle("gathering", ticked().length > 1);
}, true); // a restored draft's event does not bubble
on("click", "[data-lets-go]", () => letGo());
on("keydown", ".map", (_, { key }) => key === "Escape" && letGo());
on("click", "#in-hand button", (button) => (pressed = button));
onHtmx("finally:request", ({ button, response }) => button && button === pressed && response?.status < 400 && letGo());

// The button that was pressed goes away with the move, so the keyboard stays with the token.
let moved;
on("click", ".move-here", (_, { detail, isTrusted }) => (moved = isTrusted && !detail && ticked()[0]?.closest(".token").id));
hear("pushed", () => {
  if (moved) byId(moved)?.querySelector("input").focus();
  moved = null;
});

on("click", "[data-aims]", ({ dataset }) => {
  const prompt = document.querySelector("#controls .urgent"), menu = prompt?.querySelector("select[name=target]");
  if (menu) fill(menu, dataset.aims);
  letGo();
  emit("acting");
  prompt?.querySelector("input[required]")?.focus();
});

on("pointerdown", ".token input, button[hx-get^='zones/']", (handle, { clientX: x, clientY: y, button }) => {
  const thing = handle.closest(".token, .zone");
  if (thing && !button && isMovable(handle) && document.querySelector(".move-here")) drag = { id: thing.id, x, y };
});

const zoneAt = ({ clientX: x, clientY: y }) => document.elementsFromPoint(x, y).find((one) => one.matches(".zone"));
const mark = (zone) => all(".zone").forEach((one) => one.classList.toggle("under", one === zone));

addEventListener("pointermove", (event) => {
  const thing = drag && byId(drag.id); // a push may have replaced it
  if (!thing) return;
  const across = event.clientX - drag.x, down = event.clientY - drag.y;
  drag.begun ||= Math.hypot(across, down) > DRAG_FROM;
  if (!drag.begun) return;
  thing.classList.add("dragged");
  thing.style.translate = `${across}px ${down}px`;
  if (thing.matches(".token")) mark(zoneAt(event));
});

function endDrag() {
  const thing = drag?.begun && byId(drag.id);
  drag = null;
  if (!thing) return;
  thing.classList.remove("dragged");
  thing.style.translate = "";
  thing.removeAttribute("style");
  mark();
  return thing;
}

addEventListener("pointercancel", endDrag);
addEventListener("pointerup", (event) => {
  const thing = endDrag();
  if (!thing) return;
  if (thing.matches(".token")) dropToken(thing, zoneAt(event));
  else dropZone(thing, event);
  dropped = event.timeStamp;
});
// The click that ends a drag is not a tap.
addEventListener("click", (event) => event.isTrusted && event.timeStamp - dropped < 50 && stop(event), true);

function dropToken(token, zone) {
  if (!zone || zone.contains(token)) return;
  const box = token.querySelector("input");
  if (!box.checked) letGo();
  tick(box, true);
  zone.querySelector(".move-here").click();
}

/** Dropped past the right or the bottom edge, it begins a new column or row. */
function dropZone(zone, { clientX: x, clientY: y }) {
  const ground = zone.parentNode, box = ground.getBoundingClientRect();
  const columns = Number(ground.dataset.across), rows = Number(ground.dataset.down);
  const cell = (share, count, most) => Math.max(0, Math.min(Math.floor(share * count), count, most));
  const column = cell((x - box.left) / box.width, columns, MOST_COLUMNS - 1), row = cell((y - box.top) / box.height, rows, rows);
  byId("shift-zone").value = JSON.stringify({ type: "zone.shift", zone: zone.dataset.zone, column, row });
  byId("shift-zone").click();
}
