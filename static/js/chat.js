// A line leaves the field at once, waits under the log until it is answered, and comes back if it is refused.
import { byId, emit, fill, hear, on, stop } from "./page.js";

const field = byId("chat");
const textOf = (move) => move.fields.find(([name]) => name === "text")[1];

on("keydown", "#chat", (_, event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  byId("send").click();
});
// For browsers whose fields do not grow by themselves.
field?.form.addEventListener("input", () => (field.rows = Math.min(5, field.value.split("\n").length)));

on("submit", "#talk", (form, event) => {
  const word = field.value.normalize("NFKC").match(/^\s*\/(\p{L}+)/u)?.[1].toLowerCase();
  if (!word || form.elements.to.value || form.dataset.words.split(" ").includes(word)) return;
  if (!confirm(`Concede does not know /${word}. Post this line to everyone?`)) stop(event);
}, { capture: true });

hear("sending", (ctx) => {
  if (ctx.move.form !== "talk") return;
  if (ctx.button) fill(field, "");
  ctx.move.draft = null;
  ctx.line = Object.assign(document.createElement("p"), { className: "line chat unsent", dir: "auto", textContent: textOf(ctx.move) });
  byId("scroll").append(ctx.line);
  emit("spoke");
});
hear("sent", ({ line }) => line?.remove());
hear("unsent", ({ line, move }) => {
  if (!line) return;
  // If the next line is being typed, a refused one waits to be tapped. Joined to it, a whisper would be talk.
  line.classList.add("refused");
  line.onclick = () => {
    if (field.value) return;
    for (const [name, value] of move.fields) if (!["command", "key"].includes(name)) fill(field.form.elements[name], value);
    line.remove();
  };
  line.click();
});
