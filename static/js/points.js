// A fate point is seen to move: from the balance that fell, or the bank, to the one that rose.
import { hear } from "./page.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();

const balances = () =>
  new Map([...document.querySelectorAll(".cast .row")].map((row) => [row.id, row.querySelector("[data-points]")]));

hear("pushing", () => (before = new Map([...balances()].map(([id, badge]) => [id, Number(badge.dataset.points)]))));

hear("pushed", () => {
  if (still.matches) return;
  const changed = [...balances()].filter(([id, badge]) => before.has(id) && before.get(id) !== Number(badge.dataset.points));
  if (!changed.length) return;
  const end = (sign) => changed.find(([id, badge]) => Math.sign(badge.dataset.points - before.get(id)) === sign)?.[1];
  fly(spot(end(-1)), spot(end(1)));
  for (const [, badge] of changed) badge.animate({ scale: [1, 1.9, 1] }, { duration: 700, delay: 300 });
});

/** Where a balance is on the screen. The bank is above the top. */
function spot(badge) {
  const box = badge?.getBoundingClientRect();
  return box?.width ? `${box.left}px ${Math.min(box.top - 8, innerHeight - 60)}px` : `${innerWidth / 2}px -30px`;
}

function fly(from, to) {
  const point = Object.assign(document.createElement("span"), { className: "flying-point", textContent: "◆", ariaHidden: "true" });
  document.body.append(point);
  const flight = point.animate({ translate: [from, to], scale: [1, 1.7, 1] }, { duration: 650, easing: "ease-in-out" });
  flight.onfinish = () => point.remove();
}
