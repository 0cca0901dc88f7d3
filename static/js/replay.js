// The replay's buttons fetch their own moments. This adds the arrow keys, the address and the link.
import "./dialogs.js";
import { copy } from "./copying.js";
import { address, byId, on, onHtmx } from "./page.js";

const seq = () => byId("moment").dataset.seq;
let addressing;

// A step that waited for the one before it goes on from where that one ended, so that quick steps add up.
onHtmx("before:request", ({ sourceElement: source, request, target }, event) => {
  if (target.id === "dialog" && source.closest("#moment")) {
    document.querySelector("#play[aria-label=Pause]")?.click();
    request.action = address(`archive/replay/${seq()}/${source.getAttribute("hx-get")}`); // the card as it stood then
  }
  if (!source.matches("#back, #forward")) return;
  if (source.ariaDisabled) event.preventDefault();
  request.action = address(source.getAttribute("hx-get"));
});

onHtmx("after:swap", ({ sourceElement: source, target }) => {
  if (target.id !== "replay") return;
  const scrubber = byId("scrubber");
  if (source !== scrubber) scrubber.value = scrubber.defaultValue;
  byId("announcer").textContent = document.activeElement === scrubber ? "" : scrubber.getAttribute("aria-valuetext");
  // Browsers refuse a flood of changes to the address.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", seq() + location.search), 150);
});

document.addEventListener("keydown", (event) => {
  const button = byId({ ArrowLeft: "back", ArrowRight: "forward" }[event.key]);
  if (!button || event.altKey || event.metaKey || event.target.closest("input[type=search], dialog, .strip")) return;
  event.preventDefault();
  if (!button.ariaDisabled) button.click();
});

on("click", "#share", async (share) => {
  const link = new URL(seq(), location.href).href;
  if (await copy(link)) share.lastElementChild.textContent = "Copied";
  else prompt("The link to this moment", link);
});
