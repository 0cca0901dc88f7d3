// Whom the chat box speaks as and to, and the notice of a whisper. Both stay until they are dealt with.
import { all, byId, emit, fill, hear, on, onHtmx, preferences } from "./page.js";
import { wordsOf } from "./tabs.js";

const form = byId("talk"), notice = byId("whispered"), { base, seat } = document.body.dataset;
const fields = form?.elements, READ = `whispers:${base}:${seat}`;

function showManner() {
  const as = fields.as_name.value, to = fields.to.value && `Whisper to \u2068${fields.to_name.value}\u2069`;
  const words = [to, as && `${to ? "as" : "As"} \u2068${as}\u2069`].filter(Boolean).join(", ");
  if (byId("manner-words").textContent !== words) byId("manner-words").textContent = words;
  byId("manner").hidden = !words;
  form.classList.toggle("whispering", Boolean(to));
  for (const button of all("#dialog :is([data-speaks], [data-hears])")) {
    const { character, narration, hears: to } = button.dataset;
    button.ariaPressed = to === fields.to.value || (character === fields.character.value && narration === fields.narration.value);
  }
}

function choose({ dataset: { speaks: as, character = "", narration = "", hears: to, name = "" } }) {
  const chosen = { ...(as !== undefined && { as_name: as, character, narration }), ...(to !== undefined && { to, to_name: name }) };
  for (const field in chosen) fill(fields[field], chosen[field]);
  byId("chat").focus();
}

/** A whisper has been read once the log has been on screen with it. */
function showNotice() {
  const mine = [seat, byId("sync").dataset.role === "gm" && "gm"];
  const incoming = all("#lines .whisper").filter(({ dataset }) => dataset.by !== seat && mine.includes(dataset.for));
  for (const line of incoming) line.classList.add("incoming");
  const last = incoming.at(-1);
  if (last && !document.hidden && byId("scroll").offsetParent) preferences.set(READ, last.dataset.seq);
  notice.hidden = !(Number(last?.dataset.seq) > Number(preferences.get(READ)));
  notice.firstChild.textContent = notice.hidden ? "" : wordsOf(last);
  if (!notice.hidden) Object.assign(notice.lastChild.dataset, last.querySelector(".reply").dataset);
  emit("noticed");
}

if (form) {
  form.addEventListener("input", showManner);
  on("click", "[data-speaks], [data-hears]", choose);
  on("click", "[data-show]", showNotice);
  onHtmx("after:swap", ({ target }) => (target.id === "earlier" ? showNotice() : showManner()));
  hear("lines", (fresh) => {
    showNotice();
    if (fresh.some((line) => byId(line.id)?.matches(".incoming"))) emit("whispered");
  });
  document.addEventListener("visibilitychange", showNotice);
  showNotice();
}
