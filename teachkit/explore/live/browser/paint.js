// Paints a LiveFigure: one canvas a panel, each a piece of matplotlib's background with the
// recorded shapes on top. It strokes, fills and writes text; every number comes from Python.
// Python joins this file, handles.js, controls.js and picture.js into one module.

const MOVE_TO = 1, CLOSE = 79; // matplotlib's path codes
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
  if (shape.clip) { // on whole pixels, which is several times as quick
    const toScreen = pen.getTransform();
    const [from, to] = [0, 2].map((i) => toScreen.transformPoint({ x: shape.clip[i], y: shape.clip[i + 1] }));
    const [left, bottom, right, top] = [from.x, from.y, to.x, to.y].map(Math.round);
    pen.resetTransform();
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    pen.setTransform(toScreen);
  }
  Object.assign(pen, { fillStyle: shape.fill, strokeStyle: shape.stroke, lineWidth: shape.width });
  pen.lineJoin = "bevel"; // round joins are far slower on a broad, jagged line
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
