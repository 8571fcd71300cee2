// Shows a LiveFigure: one canvas a panel, each a piece of matplotlib's background with the
// recorded shapes on top. It strokes, fills and writes text; every number comes from Python.

const MOVE_TO = 1, CLOSE = 79; // matplotlib's path codes
const MOST_DENSITY = 4;
const DRAG_GAP = 90; // ms; changes closer together than this are one drag
const FONT = '"DejaVu Sans", Verdana, sans-serif'; // Verdana is as wide as matplotlib's font
const BASELINES = { center: "middle", center_baseline: "middle", baseline: "alphabetic" };

function element(tag, className, attributes = {}) {
  const node = Object.assign(document.createElement(tag), { className });
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// Calls `draw` with each unbroken piece of a path. Many small paths draw faster than one tangle.
function eachPiece(points, [start, end], draw) {
  let piece = null;
  for (let i = 3 * start; i < 3 * end; i += 3) {
    if (points[i + 2] === MOVE_TO) {
      if (piece) draw(piece);
      piece = new Path2D();
    }
    if (points[i + 2] === CLOSE) piece?.closePath();
    else piece?.lineTo(points[i], points[i + 1]);
  }
  if (piece) draw(piece);
}

function drawPath(pen, shape, points) {
  if (shape.clip) {
    const [left, bottom, right, top] = shape.clip;
    pen.beginPath();
    pen.rect(left, bottom, right - left, top - bottom);
    pen.clip();
  }
  Object.assign(pen, { fillStyle: shape.fill, strokeStyle: shape.stroke, lineWidth: shape.width });
  pen.lineJoin = "round";
  pen.setLineDash(shape.dashes);
  const paint = (piece) => {
    if (shape.fill) pen.fill(piece);
    if (shape.width) pen.stroke(piece);
  };
  if (!shape.at) return eachPiece(points, shape.path, paint);
  eachPiece(points, shape.path, (marker) => {
    for (let i = 3 * shape.at[0]; i < 3 * shape.at[1]; i += 3) {
      pen.translate(points[i], points[i + 1]);
      paint(marker);
      pen.translate(-points[i], -points[i + 1]);
    }
  });
}

function drawText(pen, shape) {
  pen.transform(1, 0, 0, -1, shape.x, shape.y);
  pen.font = `${shape.weight} ${shape.size}px ${FONT}`;
  pen.fillStyle = shape.fill;
  pen.textAlign = shape.ha;
  pen.textBaseline = BASELINES[shape.va] ?? shape.va;
  pen.fillText(shape.text, 0, 0);
}

// Cuts a panel's piece out of the background, at exactly the pixels its canvas has on the screen.
function fit(panel, image) {
  const { canvas, left, width } = panel;
  canvas.width = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio) || width;
  canvas.height = Math.round((canvas.width * image.height) / width);
  panel.backdrop = new OffscreenCanvas(canvas.width, canvas.height);
  const pen = panel.backdrop.getContext("2d", { alpha: false });
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, left, 0, width, image.height, 0, 0, canvas.width, canvas.height);
}

function paint({ canvas, backdrop, left, width, height }, shapes, points) {
  const pen = canvas.getContext("2d", { alpha: false });
  const [across, up] = [canvas.width / width, canvas.height / height];
  pen.drawImage(backdrop, 0, 0);
  for (const shape of shapes) {
    pen.save();
    pen.setTransform(across, 0, 0, -up, -left * across, canvas.height); // matplotlib's y points up
    if (shape.text) drawText(pen, shape);
    else drawPath(pen, shape, points);
    pen.restore();
  }
}

// ipywidgets shows labels and the chosen button, but does not tell a screen reader about them.
function describeControls(explorer) {
  const textOf = (control, part) => control.querySelector(`.widget-${part}`).textContent;
  for (const slider of explorer.querySelectorAll(".widget-slider")) {
    for (const handle of slider.querySelectorAll("[role=slider]")) {
      handle.setAttribute("aria-label", textOf(slider, "label"));
      handle.setAttribute("aria-valuetext", textOf(slider, "readout"));
    }
  }
  // A slider with fixed stops would let you type in its readout, and then ignore what you typed.
  for (const readout of explorer.querySelectorAll(".tk-stops [contenteditable=true]")) {
    readout.contentEditable = false;
  }
  for (const group of explorer.querySelectorAll(".widget-toggle-buttons")) {
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", textOf(group, "label"));
    for (const button of group.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.matches(".mod-active"));
    }
  }
}

function render({ model, el }) {
  const picture = element("div", "tk-picture", { role: "img", "aria-label": model.get("title") });
  const sentence = element("p", "tk-sentence", { role: "status", "aria-live": "polite" });
  el.append(picture, sentence);
  let panels = [], background = null, image = null, frames = 0;

  function layOut(edges) {
    panels = edges.slice(1).map((right, n) => ({
      canvas: panels[n]?.canvas ?? picture.appendChild(element("canvas", "")),
      left: edges[n], width: right - edges[n], height: image.height,
    }));
    for (const { canvas, width, height } of panels) {
      canvas.style.cssText = `aspect-ratio: ${width} / ${height}; --share: ${width / image.width}`;
    }
    picture.style.setProperty("--shape", image.width / image.height);
  }

  function draw() {
    const { shapes, points: bytes } = model.get("frame");
    const { buffer, byteOffset, byteLength } = bytes;
    const points = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    panels.forEach((panel, n) => paint(panel, shapes.filter((s) => s.panel === n), points));
    if (sentence.textContent !== model.get("sentence")) sentence.textContent = model.get("sentence");
    describeControls(el.closest(".tk-explorer") ?? el);
    picture.dataset.frame = ++frames;
  }

  function resize() {
    if (!image) return;
    for (const panel of panels) fit(panel, image);
    draw();
    // A large, dense screen has more pixels than the background does, so it asks for a finer one.
    const stretch = Math.min(...panels.map((panel) => panel.canvas.width / panel.width));
    const needed = Math.min(Math.ceil(background.density * stretch - 0.1), MOST_DENSITY);
    if (picture.offsetWidth && needed > model.get("density")) {
      model.set("density", needed);
      model.save_changes();
    }
  }

  // The old picture stays up until the background that goes with the new frame is ready.
  async function refresh() {
    if (background === model.get("background")) return image && draw();
    const wanted = (background = model.get("background"));
    image = null;
    const decoded = await createImageBitmap(new Blob([wanted.png], { type: "image/png" }));
    if (wanted !== background) return;
    image = decoded;
    layOut(background.edges);
    resize();
  }

  const observer = new ResizeObserver(resize);
  observer.observe(picture);
  window.addEventListener("resize", resize); // zooming, or a move to another screen
  // A slider sends its next value once the kernel's "idle" is read. In a drag, let that go first.
  let lastChange = -Infinity;
  model.on("change", () => {
    const dragging = performance.now() - lastChange < DRAG_GAP;
    lastChange = performance.now();
    if (dragging) setTimeout(refresh);
    else refresh();
  });
  refresh();
  return () => {
    observer.disconnect();
    window.removeEventListener("resize", resize);
  };
}

export default { render };
