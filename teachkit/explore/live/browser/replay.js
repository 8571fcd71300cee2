// A saved page: controls that look up frames which Python drew, for the usual painter to show.

const recording = JSON.parse(document.getElementById("recording").textContent);
const controls = Object.fromEntries(recording.controls.map((control) => [control.name, control]));
const MOST_UNPACKED = 24; // pieces
const TICK = 150; // ms between the frames of Play

const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const backgrounds = recording.backgrounds.map((background) => ({
  ...background,
  png: bytesOf(background.png),
  handles: background.handles.map((handle, n) => ({
    ...handle,
    axes: recording.handles[n].sliders.map(({ axis }) => axis),
    others: recording.handles[n].pickable.map((k) => handle.others[k]),
  })),
}));

// Writing to the stream directly, not through a Blob, has the answer before the next paint.
async function unpack(piece) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter(), reader = readable.getReader(), chunks = [];
  writer.write(bytesOf(recording.pieces[piece]));
  writer.close();
  for (let read; !(read = await reader.read()).done; ) chunks.push(read.value);
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  // Each frame is two 32-bit lengths, then its JSON, then its points.
  const view = new DataView(bytes.buffer), frames = [];
  for (let at = 0; at < bytes.length; ) {
    const middle = at + 8 + view.getUint32(at, true), end = middle + view.getUint32(at + 4, true);
    frames.push([bytes.subarray(at + 8, middle), bytes.subarray(middle, end)]);
    at = end;
  }
  return frames;
}

// The little of a Jupyter widget's model that the painter uses.
const state = { title: recording.title }, events = new EventTarget(), unpacked = new Map();
const model = {
  get: (name) => state[name],
  set(name, value) {
    if (name === "drag") drag(value);
  },
  save_changes() {},
  on: (name, listener) => events.addEventListener(name, listener),
  send(message) {
    if (message.steps) nudge(message);
    else events.dispatchEvent(new Event("msg:custom"));
  },
};

// Frames were recorded in order, with the last control changing fastest.
function frameNumber() {
  let number = 0;
  for (const control of recording.controls) number = number * control.stops.length + control.index;
  return number;
}

async function show() {
  const wanted = frameNumber(), piece = Math.floor(wanted / recording.piece);
  if (!unpacked.has(piece)) {
    if (unpacked.size >= MOST_UNPACKED) unpacked.delete(unpacked.keys().next().value);
    unpacked.set(piece, unpack(piece));
  }
  const [text, points] = (await unpacked.get(piece))[wanted % recording.piece];
  if (wanted !== frameNumber()) return;
  const { sentence, background, ...frame } = JSON.parse(new TextDecoder().decode(text));
  Object.assign(state, { sentence, background: backgrounds[background], frame: { ...frame, points } });
  events.dispatchEvent(new Event("change:frame"));
}

// As in Python, a control that changes sets those that are linked to it, unless they are given too.
function move(indices, { byHand = true } = {}) {
  const linked = {};
  for (const [name, index] of Object.entries(indices)) {
    if (index !== controls[name].index) Object.assign(linked, controls[name].links[index]);
  }
  for (const [name, index] of Object.entries({ ...linked, ...indices })) {
    const control = controls[name];
    control.index = Math.min(Math.max(index, 0), control.stops.length - 1);
    control.refresh();
    if (byHand) control.yieldToHand?.();
  }
  return show();
}

function drag({ handle, to, picked }) {
  const { sliders, pick } = recording.handles[handle];
  const indices = sliders.map(({ axis, name, pixels }) => {
    const gaps = pixels.map((pixel) => Math.abs(pixel - to[axis]));
    return [name, gaps.indexOf(Math.min(...gaps))];
  });
  move(Object.fromEntries(picked === null ? indices : [[pick, picked], ...indices]));
}

function nudge({ handle, steps }) {
  const indices = recording.handles[handle].sliders.map(({ axis, name, pixels }) => [
    name, controls[name].index + steps[axis] * Math.sign(pixels.at(-1) - pixels[0]),
  ]);
  move(Object.fromEntries(indices));
}

function add(parent, tag, className, textContent = "", attributes = {}) {
  return Object.assign(parent.appendChild(element(tag, className, attributes)), { textContent });
}

// Each of these fills a control's row, and returns a function that shows its value.
const BUILDERS = {
  slider(row, control, choose) {
    const input = add(add(row, "span", "tk-track"), "input", "", "", {
      type: "range", max: control.stops.length - 1, "aria-label": control.label,
    });
    const readout = add(row, "span", "");
    input.oninput = () => choose(input.valueAsNumber);
    return () => {
      input.value = control.index;
      input.ariaValueText = readout.textContent = control.stops[control.index];
    };
  },
  menu(row, control, choose) {
    const select = add(row, "select", "", "", { "aria-label": control.label });
    for (const stop of control.stops) add(select, "option", "", stop);
    select.onchange = () => choose(select.selectedIndex);
    return () => (select.selectedIndex = control.index);
  },
  buttons(row, control, choose) {
    Object.assign(row, { role: "group", ariaLabel: control.label });
    const buttons = control.stops.map((stop) => add(row, "button", "", stop));
    buttons.forEach((button, index) => (button.onclick = () => choose(index)));
    return () => buttons.forEach((button, index) => (button.ariaPressed = index === control.index));
  },
};

function addPlayButton(parent, control) {
  const button = add(parent, "button", "tk-play", "Play");
  let clock = null, resumable = false;
  const go = (index) => move({ [control.name]: index }, { byHand: false });
  function setPlaying(playing) {
    clearInterval(clock);
    clock = playing ? setInterval(tick, TICK * control.slowdown) : null;
    button.textContent = playing ? "Pause" : "Play";
    button.classList.toggle("mod-active", playing);
  }
  function tick() {
    go(control.index + 1);
    if (control.index === control.stops.length - 1) control.yieldToHand();
  }
  control.yieldToHand = () => {
    resumable = false;
    setPlaying(false);
  };
  button.onclick = () => {
    if (!resumable) go(0);
    resumable = true;
    setPlaying(clock === null);
  };
}

const main = document.querySelector("main");
const [rows, buttons] = ["tk-controls", "tk-presets"].map((name) => add(main, "div", name));
for (const control of recording.controls) {
  const row = add(rows, "div", `tk-${control.kind} tk-control-${control.position}`);
  row.hidden = control.hidden;
  add(row, "span", "", control.label);
  control.refresh = BUILDERS[control.kind](row, control, (index) => move({ [control.name]: index }));
  control.refresh();
  if (control.played) addPlayButton(buttons, control);
}
for (const [label, indices] of recording.presets) {
  add(buttons, "button", "", label).onclick = () => move(indices);
}
document.body.classList.toggle("tk-embedded", window !== parent);
await show();
render({ model, el: add(main, "div", ""), dragGap: 0 });
if (recording.fixed.length) add(main, "p", "tk-fixed", `Fixed here: ${recording.fixed.join("; ")}.`);

// A page that embeds this one can make its frame just tall enough.
const sayHeight = () => parent.postMessage({ teachkitHeight: document.documentElement.offsetHeight }, "*");
new ResizeObserver(sayHeight).observe(document.documentElement);
