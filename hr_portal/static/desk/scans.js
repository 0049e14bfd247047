// Zooming, turning and paging a scan. It changes only what this browser shows.

const STEP = 1.5;
const MOST_ZOOM = 8;
// A page that is this many times as high as it is wide, such as a scrolling screenshot, is read from its top down.
const LONG = 2.5;
const NUDGES = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };

for (const scan of document.querySelectorAll("[data-scan]")) {
  const stage = scan.querySelector(".stage");
  const sheets = [...stage.children];
  let [zoom, turns, x, y, page] = [1, 0, 0, 0, 0];

  // The zoom at which a long page fills the width, and 1 for any other.
  function readingZoom() {
    const { offsetWidth, offsetHeight } = sheets[page];
    const [width, height] = turns % 2 ? [offsetHeight, offsetWidth] : [offsetWidth, offsetHeight];
    return height > LONG * width ? Math.max(1, (0.96 * stage.clientWidth) / width) : 1;
  }

  // How far a long page moves from its middle to either end.
  function reach() {
    return Math.max(0, (0.96 * zoom - 1) * stage.clientHeight) / 2;
  }

  function startOver() {
    zoom = readingZoom();
    [x, y] = [0, reach()];
    draw();
  }

  function draw() {
    if (zoom === 1) x = y = 0;
    const look = { zoom, turn: `${turns * 90}deg`, x: `${x}px`, y: `${y}px` };
    for (const [name, value] of Object.entries(look)) stage.style.setProperty(`--${name}`, value);
    stage.classList.toggle("zoomed", zoom > 1);
    stage.classList.toggle("sideways", turns % 2 === 1);
  }

  // What lies under the pointer stays there.
  function zoomBy(factor, pointer) {
    const box = stage.getBoundingClientRect();
    const fromCentreX = pointer ? pointer.clientX - box.left - box.width / 2 : 0;
    const fromCentreY = pointer ? pointer.clientY - box.top - box.height / 2 : 0;
    const next = Math.min(MOST_ZOOM * readingZoom(), Math.max(1, zoom * factor));
    x = fromCentreX + ((x - fromCentreX) * next) / zoom;
    y = fromCentreY + ((y - fromCentreY) * next) / zoom;
    zoom = next;
    draw();
  }

  function pan(right, down) {
    x += right;
    y += down;
    draw();
  }

  function turnPage(by) {
    sheets[page].dataset.turns = turns;
    page = (page + by + sheets.length) % sheets.length;
    turns = Number(sheets[page].dataset.turns ?? 0);
    sheets.forEach((sheet, index) => (sheet.hidden = index !== page));
    scan.querySelector("output").value = page + 1;
    startOver();
  }

  const buttons = {
    in: () => zoomBy(STEP),
    out: () => zoomBy(1 / STEP),
    back: () => turnPage(-1),
    on: () => turnPage(1),
    full: () => (document.fullscreenElement ? document.exitFullscreen() : scan.requestFullscreen()),
    turn() {
      turns += 1;
      startOver();
    },
  };
  for (const button of scan.querySelectorAll("[data-view]")) {
    button.addEventListener("click", buttons[button.dataset.view]);
  }

  // A page gets its size when it has loaded, and another in full screen.
  const sizes = new ResizeObserver(() => readingZoom() > 1 && startOver());
  for (const sheet of sheets) sizes.observe(sheet);

  let dragged = 0;
  stage.addEventListener("pointerdown", (event) => {
    dragged = 0;
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!stage.hasPointerCapture(event.pointerId)) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    pan(event.movementX, event.movementY);
  });
  stage.addEventListener("click", (event) => dragged < 5 && zoomBy(zoom > 1 ? 0 : Math.max(STEP ** 2, readingZoom()), event));
  stage.addEventListener("wheel", (event) => {
    const down = Math.min(reach(), Math.max(-reach(), y - event.deltaY)) - y;
    if (event.ctrlKey) zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, event);
    else if (readingZoom() > 1 && Math.abs(down) >= 1) pan(0, down);
    else return;
    event.preventDefault();
  }, { passive: false });
  stage.addEventListener("keydown", (event) => {
    if (zoom === 1 || !NUDGES[event.key]) return;
    event.preventDefault();
    pan(...NUDGES[event.key]);
  });
}

// Pointing at an answer lights the place where it was found.
for (const mark of document.querySelectorAll("[data-mark]")) {
  const item = document.getElementById(`item-${mark.dataset.mark}`);
  item.addEventListener("pointerenter", () => mark.classList.add("lit"));
  item.addEventListener("pointerleave", () => mark.classList.remove("lit"));
}
