// Pictures. A part knows no address, so it names a picture by its id, and this finds it in the page's campaign.
import { address, all, fill, on, stop } from "./page.js";

const pictures = (path = "") => address(document.body.dataset.pictures + path);

// The image is in a shadow tree, where no push disturbs it. Without one, the element's own text shows.
customElements.define("campaign-picture", class extends HTMLElement {
  static observedAttributes = ["of", "alt"];

  attributeChangedCallback() {
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" }), path = this.getAttribute("of");
    const showText = () => root.replaceChildren(document.createElement("slot"));
    if (!path) return showText();
    const image = Object.assign(new Image(), { loading: "lazy", draggable: false, alt: this.getAttribute("alt") ?? "" });
    image.part = "image";
    image.onerror = () => image.isConnected && showText();
    image.src = pictures(`/${path}`);
    root.replaceChildren(image);
  }
});

const idField = (within) => within.closest(".picture-field").querySelector("[data-picture]");
const waiting = new WeakMap(); // by form, the button that was pressed too soon

function choose(field, id) {
  fill(field, id);
  field.closest(".picture-field").querySelector("[data-then]")?.click();
}

on("change", ".picture-field [type=file]", async (input) => {
  const [file] = input.files, field = idField(input), box = input.closest(".picture-field");
  if (!file) return;
  const { refuse } = await import("./refusal.js"), { megabytes } = input.dataset, body = new FormData();
  body.set("file", file);
  input.value = "";
  // A server that refuses a file unread may drop the connection before the browser hears why.
  if (file.size > megabytes * 2 ** 20) return refuse(`That file is too large: the limit is ${megabytes} MB.`, box);
  box.setAttribute("aria-busy", "true");
  const reply = await fetch(pictures(), { method: "POST", body }).then((reply) => reply.json()).catch(() => ({}));
  box.removeAttribute("aria-busy");
  const pressed = waiting.get(field.form);
  waiting.delete(field.form);
  if (!reply.id) return refuse(reply.detail ?? "The picture did not reach the server. Try again in a moment.", box);
  choose(field, reply.id);
  pressed?.click();
});

on("click", ".picture-field [data-clear]", (button) => choose(idField(button), ""));

// A form that is sent while its picture is on the way goes once that has arrived, and not at all if it is refused.
on("submit", "form:has(.picture-field[aria-busy])", (form, event) => {
  stop(event);
  waiting.set(form, event.submitter);
}, { capture: true });

// The preview follows its field, which a draft or a push may have filled.
function preview() {
  for (const field of all("[data-picture]")) {
    const box = field.closest(".picture-field"), shown = box.querySelector("campaign-picture");
    const path = field.value && field.value + field.dataset.picture;
    if (shown.getAttribute("of") !== path) shown.setAttribute("of", path);
  }
}
document.addEventListener("input", preview, true);
document.addEventListener("htmx:after:swap", () => setTimeout(preview));
