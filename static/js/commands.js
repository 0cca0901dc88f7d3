// Sending a form. It carries the page's step, so a stale button is refused, and a key, so a retry is safe.
import { byId, emit, fetchPartial, on } from "./page.js";
import { dismiss, refusalIn, refuse } from "./refusal.js";

const RETRY_AFTER = [400, 1200, 2500];
const UNREACHABLE = "The server could not be reached. What you typed is kept: try again in a moment.";

const sending = new Set();
const unanswered = new Map(); // the key of a request that may have got through, by its content
const step = () => byId("sync").dataset.step;

// The server can answer between the two halves of a double click. The second must not land on the next Turn.
let stepAtFirstClick;
on("click", "button[name=command]", (button, event) => {
  if (event.detail <= 1) stepAtFirstClick = step();
  else if (stepAtFirstClick !== step()) event.preventDefault();
});

on("submit", "form[data-post]", async (form, event) => {
  event.preventDefault();
  const button = event.submitter ?? form;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  if (button.dataset.omit) body.delete(button.dataset.omit);
  if (!("anytime" in form.dataset)) body.set("step", step());

  const content = `${form.dataset.post} ${body}`;
  if (sending.has(content) && form.id !== "anytime") return;
  const key = unanswered.get(content) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  body.set("key", key);
  const place = button.getBoundingClientRect();
  const typed = new Map([...form.elements].map((field) => [field, field.value]));
  const origin = { form, typed, inDialog: Boolean(button.closest("dialog")), stays: Boolean(button.closest("[data-stay]")) };

  dismiss();
  sending.add(content);
  const response = await post(form.dataset.post, body);
  sending.delete(content);
  if (!response || response.status >= 500) unanswered.set(content, key);
  else unanswered.delete(content);

  const html = response ? await response.text() : "";
  if (response?.ok) emit("sent", { ...origin, html, seq: Number(response.headers.get("Concede-Seq")) });
  else refuse(refusalIn(html) ?? UNREACHABLE, button, place);
});

async function post(path, body) {
  for (const pause of [...RETRY_AFTER, null]) {
    const response = await fetchPartial(path, { method: "POST", body }).catch(() => null);
    if (pause === null || (response && response.status < 502)) return response;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
