// A Play button, and the clock that ticks while it is down.

const TICK = 150; // ms

function put(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

function initialize({ model }) {
  let clock = null;
  model.on("change:playing", () => {
    clearInterval(clock);
    if (model.get("playing")) {
      clock = setInterval(() => put(model, "ticks", model.get("ticks") + 1), TICK);
    }
  });
  return () => clearInterval(clock);
}

function render({ model, el }) {
  const button = el.appendChild(document.createElement("button"));
  button.className = "jupyter-widgets jupyter-button widget-button tk-play";
  button.onclick = () => put(model, "playing", !model.get("playing"));
  function show() {
    button.textContent = model.get("playing") ? "Pause" : "Play";
    button.classList.toggle("mod-active", model.get("playing"));
  }
  model.on("change:playing", show);
  show();
}

export default { initialize, render };
