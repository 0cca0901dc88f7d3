"""Measuring one page at several sizes. With LAYOUT_SHOTS=folder, a picture of each is kept there."""

import base64
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int
    touch: bool


SIZES = {
    "small-phone": Size(320, 640, touch=True),
    "phone": Size(360, 740, touch=True),
    "tablet": Size(1024, 768, touch=True),
    "large-tablet": Size(1366, 940, touch=True),
    "wide-laptop": Size(1920, 1080, touch=False),
    "laptop": Size(1366, 768, touch=False),
}

_MEASURE = Path(__file__).with_suffix(".js").read_text("utf-8")

# Headless Chromium never gets its mouse back once it has emulated a touch screen. So the mouse stays, and
# "fine" and "coarse" change places in the style sheets' media queries.
_SET_POINTER = """async ({ width, touch }) => {
  const other = { fine: "coarse", coarse: "fine" };
  const swap = (rules) => {
    for (const rule of rules) {
      if (/pointer/.test(rule.media?.mediaText)) {
        rule.media.mediaText = rule.media.mediaText.replace(/fine|coarse/g, (pointer) => other[pointer]);
      }
      swap(rule.cssRules ?? []);
    }
  };
  for (const view of [window, ...Array.from(frames)]) {
    for (const sheet of view.document.styleSheets) {
      if (touch !== Boolean(sheet.touch)) swap(sheet.cssRules);
      sheet.touch = touch;
    }
  }
  while (innerWidth !== width) await new Promise(requestAnimationFrame);
  await document.fonts.ready;
}"""


@cache
def _devtools(page):
    return page.context.new_cdp_session(page)


def resize(page, size):
    """For a page opened as a laptop. Playwright's own resizing moves the window too, which is slow."""
    width, height, touch = SIZES[size]
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    _devtools(page).send("Emulation.setDeviceMetricsOverride", metrics | {"dontSetVisibleSize": True})
    page.evaluate(_SET_POINTER, {"width": width, "touch": touch})


def faults(page):
    """What overlaps, is clipped out of reach, or is squeezed to a sliver."""
    return page.evaluate(_MEASURE)


def faults_at(sizes, page, name):
    page.wait_for_load_state()
    found = {}
    for size in sizes:
        resize(page, size)
        for fault in faults(page):
            found.setdefault(fault, []).append(size)
        if folder := os.environ.get("LAYOUT_SHOTS"):
            _photograph(page, size, Path(folder) / f"{name}.{size}.jpg")
    return [f"{name} ({', '.join(where)}): {fault}" for fault, where in found.items()]


def _photograph(page, size, path):
    width, height, _ = SIZES[size]
    area = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
    picture = _devtools(page).send("Page.captureScreenshot", {"format": "jpeg", "clip": area})
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(base64.b64decode(picture["data"]))
