// The picture and its sentence, kept in step with a model: Jupyter's, or a saved page's.

const MOST_DENSITY = 4;
const DRAG_GAP = 90; // ms; changes closer together than this are one drag

function render({ model, el, dragGap = DRAG_GAP }) {
  const picture = element("div", "tk-picture", { role: "img", "aria-label": model.get("title") });
  const sentence = element("p", "tk-sentence", { role: "status", "aria-live": "polite" });
  const notice = element("p", "tk-notice", { role: "alert" });
  const stage = element("div", "tk-stage");
  stage.append(picture);
  el.append(stage, notice, sentence);
  const handles = new Handles(stage, model), onUse = watchConnection(model, notice);
  const stopSettling = settleControls(model);
  let panels = [], background = null, image = null, frames = 0, explorer = null;

  // The picture is made before the box that holds it and the controls.
  function joinExplorer() {
    explorer = el.closest(".tk-explorer");
    explorer?.addEventListener("keydown", keepKeysFromNotebook);
    for (const use of ["pointerdown", "pointermove", "keydown"]) {
      explorer?.addEventListener(use, onUse, true);
    }
  }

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
    const { shapes, points: bytes, limits, handles: places } = model.get("frame");
    const { buffer, byteOffset, byteLength } = bytes;
    const points = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    panels.forEach((panel, n) => paint(panel, shapes.filter((s) => s.panel === n), points));
    if (sentence.textContent !== model.get("sentence")) sentence.textContent = model.get("sentence");
    handles.moveTo(places);
    if (!explorer) joinExplorer();
    describeControls(explorer ?? el);
    markLimits(explorer ?? el, limits);
    picture.dataset.frame = ++frames;
  }

  function resize() {
    if (!image) return;
    for (const panel of panels) fit(panel, image);
    handles.layOut(background, panels);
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
    const wanted = model.get("background");
    if (wanted === background) {
      if (image) draw();
      return;
    }
    background = wanted;
    image = null;
    const decoded = await createImageBitmap(new Blob([wanted.png], { type: "image/png" }));
    if (wanted !== background) return;
    image = decoded;
    layOut(background.edges);
    resize();
  }

  const observer = new ResizeObserver(resize);
  observer.observe(picture);
  observer.observe(stage);
  window.addEventListener("resize", resize); // zooming, or a move to another screen
  // A slider sends its next value once the kernel's "idle" is read. In a drag, let that go first.
  let lastChange = -Infinity, waiting = false;
  function changed() {
    if (waiting) return; // one message changes the frame, the sentence and perhaps the background
    waiting = true;
    const dragging = performance.now() - lastChange < dragGap;
    lastChange = performance.now();
    const later = dragging ? setTimeout : queueMicrotask;
    later(() => {
      waiting = false;
      refresh();
    });
  }
  for (const name of ["frame", "sentence", "background"]) model.on(`change:${name}`, changed);
  refresh();
  return () => {
    stopSettling();
    observer.disconnect();
    window.removeEventListener("resize", resize);
  };
}

export default { render };
