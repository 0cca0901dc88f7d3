// A second click, while the first one's page is on its way, would make a second campaign and lose the first.
const PATIENCE = 10_000; // after which someone who stopped the page from loading can try again

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE) event.preventDefault();
  else sentAt = event.timeStamp;
});

// The Back button can bring the page back as it was left.
addEventListener("pageshow", (event) => event.persisted && (sentAt = -Infinity));
