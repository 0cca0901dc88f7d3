// The marks of what was missed: a divider in the log, a way to it, and a count on a phone's tab. Fetched when first needed.
import { all, byId, hear, on, onHtmx, preferences } from "./page.js";

const PAGES = 25; // of earlier lines, for one tap
const { base, seat } = document.body.dataset, OPENED = `unread:${base}:${seat}`;
const scroll = byId("scroll"), tab = document.querySelector('.tabs > button[data-show="log"]');
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
const count = make("span", { className: "unread-count" });
const jump = make("button", { type: "button", className: "link to-unread", hidden: true });
const notice = make("p", { dir: "auto", id: "to-account", className: "latest clip", hidden: true });
let missed, reached, pagesLeft = 0;

const divider = new IntersectionObserver((entries) => (jump.hidden = reached ||= entries.some((one) => one.isIntersecting)));
const account = new IntersectionObserver((entries) => (notice.hidden ||= entries.some((one) => one.isIntersecting)), { threshold: 0.6 });
const figure = () => (missed.count > 99 ? "99+" : missed.count);

export function show(card) {
  if (card?.dataset.first !== missed?.first) reached = false;
  missed = card && { ...card.dataset };
  jump.hidden = !missed || reached;
  jump.textContent = missed ? `↑ ${figure()} new` : "";
  mark();
  showCount();
}

/** Returns the first unread line, if the page has it. */
function mark() {
  const first = missed && byId(`line-${missed.first}`);
  for (const line of all(".first-unread")) if (line !== first) line.classList.remove("first-unread");
  first?.classList.add("first-unread");
  divider.disconnect();
  if (first) divider.observe(first);
  return first;
}

function showCount() {
  if (missed && scroll.offsetParent) preferences.set(OPENED, missed.back);
  if (!missed || preferences.get(OPENED) === missed.back) return count.remove();
  count.replaceChildren(" ", figure(), make("span", { className: "unseen", textContent: " unread" }));
  tab.append(count);
}

function goBack() {
  const first = mark(), earlier = byId("earlier");
  if (!first && earlier && pagesLeft-- > 0) return earlier.firstElementChild.click();
  pagesLeft = 0;
  scroll.scrollTop = first ? scroll.scrollTop + first.getBoundingClientRect().top - scroll.getBoundingClientRect().top - 48 : 0;
  scroll.focus({ preventScroll: true });
}

jump.dataset.toUnread = "";
scroll.before(jump);
notice.dataset.show = "table";
byId("latest").before(notice);

on("click", "[data-to-unread]", () => goBack((pagesLeft = PAGES)));
on("click", "[data-show]", showCount);
on("click", "#to-account", () => byId("last-time").scrollIntoView({ block: "nearest" }));
onHtmx("after:swap", ({ target }) => target.id === "earlier" && (pagesLeft ? setTimeout(goBack) : mark()));
hear("lines", mark);

// On a phone the account comes after the question. Until it has been in sight, the line above the tabs leads to it.
hear("greeting", (card) => {
  account.disconnect();
  notice.hidden = !card?.dataset.back;
  if (notice.hidden) return;
  notice.textContent = `Since you left: ${all("li > :last-child", card).at(-1).textContent}`;
  account.observe(card);
});
