// Measures a page as it stands, and returns a sentence for each fault: "overlap: …", "clipped: …" or "sliver: …".
() => {
  // Each of these may end in an ellipsis, because its whole text is on the same screen or one tap away.
  const ABRIDGED = ".undo, .again, .titles .eyebrow, .masthead .home, .contents .within, .row-party, .awaited .button, .latest, .lede, .whispered, .token-name, .zone-name";
  const SCROLLS_SIDEWAYS = ".strip, .sideways, #map-form";
  const CONTROLS = "button, summary, select, textarea, input:not([type=hidden]), a.button";
  const SLACK = 1.5; // pixels, for rounding

  const root = document.documentElement;
  const scope = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const faults = new Set();
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const edges = ({ left, right, top, bottom }) => ({ left, right, top, bottom });
  const tag = (element) => [element.localName, ...element.classList].join(".");
  const name = ({ element, text }) => `${tag(element)} “${(text ?? element.textContent).trim().replace(/\s+/g, " ").slice(0, 30)}”`;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

  /** Every line of text, control and picture that is on show. */
  function* pieces(element) {
    const css = style(element);
    if (css.display !== "contents" && !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return;
    if (element.matches(".backdrop")) return; // the board's picture and lines lie under its zones
    const box = element.getBoundingClientRect();
    if (css.position === "absolute" && box.width <= 1 && box.height <= 1) return; // for screen readers
    if (element.matches(`${CONTROLS}, svg, img, iframe`)) yield { element, box: edges(box) };
    if (element.matches("svg, select, textarea")) return;
    for (const node of element.childNodes) {
      if (node instanceof Element) yield* pieces(node);
      else if (node instanceof Text && node.data.trim()) yield* lines(node, element);
    }
  }

  function* lines(node, element) {
    const range = new Range();
    range.selectNode(node);
    const size = parseFloat(style(element).fontSize);
    const boxes = [...range.getClientRects()].filter((box) => box.width > size / 4); // not a line's last space
    for (const { left, right, top, height } of boxes) {
      const middle = top + height / 2; // a font's box is taller than its letters
      yield { element, node, text: node.data, box: { left, right, top: middle - size * 0.35, bottom: middle + size * 0.35 } };
    }
    if (boxes.length < 2 || element.clientWidth > size * 14) return;
    for (const word of node.data.matchAll(/(?<![\p{L}\d_/-])\p{L}{2,12}(?![\p{L}\d_/-])/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getBoundingClientRect().height > boxes[0].height * 1.5) faults.add(`sliver: “${word[0]}” is broken in ${tag(element)}`);
    }
    if (boxes.length > 3 && boxes.every((box) => box.width < size * 4.5)) faults.add(`sliver: ${name({ element, text: node.data })} is a narrow column`);
  }

  /** Follows a piece out through the boxes around it, trims it to what shows, and notes which of them it moves with. */
  function checkReach(piece) {
    let box = piece.box;
    for (let around = piece.text ? piece.element : piece.element.parentElement; around !== root; around = around.parentElement) {
      const css = style(around);
      if (css.display === "contents" || css.display === "inline") continue;
      const frame = around.getBoundingClientRect();
      const wide = box.left < frame.left - SLACK || box.right > frame.right + SLACK;
      const tall = box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;
      if (scrolls(css.overflowY)) {
        if (wide && !around.matches(SCROLLS_SIDEWAYS)) faults.add(`clipped: ${name(piece)} runs off the side of ${tag(around)}`);
        if (box.top + around.scrollTop < frame.top - SLACK) faults.add(`clipped: ${name(piece)} is above the top of ${tag(around)}`);
        if (tall && frame.height < 48) faults.add(`sliver: ${tag(around)} scrolls in ${Math.round(frame.height)} px`);
        piece.layer ??= around;
        box = frame;
      } else if (css.overflowY !== "visible" && (wide || tall)) {
        if (!piece.text || !around.closest(ABRIDGED)) faults.add(`clipped: ${name(piece)} is cut off by ${tag(around)}`);
        else if (frame.width < 48) faults.add(`sliver: ${name(piece)} is cut to ${Math.round(frame.width)} px`);
        box = piece.box = common(box, frame);
      } else if ((wide || tall) && parseFloat(css.borderRightWidth)) {
        faults.add(`overlap: ${name(piece)} spills out of ${tag(around)}`);
      }
      if (css.position === "sticky" || css.position === "fixed") piece.layer ??= around;
      if (css.position === "fixed") {
        if (frame.top < -SLACK || frame.bottom > innerHeight + SLACK) faults.add(`clipped: ${tag(around)} runs off the window`);
        break;
      }
    }
    if (box.left < -SLACK || box.right > root.clientWidth + SLACK) faults.add(`clipped: ${name(piece)} runs off the side of the window`);
  }

  function common(a, b) {
    return { left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) };
  }

  function checkSize(piece) {
    const { element, box } = piece;
    if (piece.text || element.matches(".icon, .die, .term, [type=checkbox], [type=radio]")) return;
    const least = element.matches("input, select, textarea") ? 44 : 23;
    if (box.right - box.left < least) faults.add(`sliver: ${name(piece)} is ${Math.round(box.right - box.left)} px wide`);
  }

  function checkOverlaps(all) {
    const holds = (outer, inner) => !outer.text && outer.element.contains(inner.element);
    all.sort((a, b) => a.box.top - b.box.top);
    all.forEach((a, index) => {
      for (let next = index + 1; next < all.length && all[next].box.top < a.box.bottom; next++) {
        const b = all[next];
        if (a.layer !== b.layer || (a.node && a.node === b.node) || holds(a, b) || holds(b, a)) continue;
        const { left, right, top, bottom } = common(a.box, b.box);
        if (right - left > SLACK && bottom - top > SLACK * 2) faults.add(`overlap: ${name(a)} and ${name(b)}`);
      }
    });
  }

  /** Most of a page's words must not be in a small part of its width, unless that is a pane of its own. */
  function checkColumns(main) {
    for (const column of main?.children ?? []) {
      const width = column.offsetWidth;
      if (!width || column.matches(".pane") || width * 3 > main.offsetWidth) continue;
      if (column.innerText.length * 2 > main.innerText.length) faults.add(`sliver: most of the page is in ${tag(column)}, ${width} px wide`);
    }
  }

  const all = [...pieces(scope)];
  if (!all.length) faults.add("clipped: nothing is on show");
  all.forEach(checkSize);
  all.forEach(checkReach);
  checkOverlaps(all);
  checkColumns(scope.querySelector("main"));
  return [...faults];
}
