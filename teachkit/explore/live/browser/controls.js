// What ipywidgets' controls need, to serve in an explorer.

const PATIENCE = 1200; // ms to wait for Python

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

function markLimits(explorer, limits) {
  for (const [position, percent] of limits) {
    const slider = explorer.querySelector(`.tk-control-${position}`);
    slider?.classList.toggle("tk-limit", true);
    slider?.style.setProperty("--limit", `${percent}%`);
  }
}

// To JupyterLab, a plain key outside a text box is a command: "m" turns the cell into Markdown.
function keepKeysFromNotebook(event) {
  const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
  if (!command && event.key !== "Escape") event.stopPropagation();
}

// Returns a listener for the user's hand. If no frame follows, it asks whether Python is there.
function watchConnection(model, notice) {
  let timer = null;
  function answered() {
    clearTimeout(timer);
    timer = null;
    if (notice.textContent) notice.textContent = "";
  }
  function giveUp() {
    timer = null;
    notice.textContent =
      "The connection to Python is lost, or Python is busy, so this picture is out of date. " +
      "If it stays so, run the cell again, or start the server again and open the link it prints.";
  }
  function ask() {
    timer = setTimeout(giveUp, PATIENCE);
    model.send({});
  }
  model.on("change:frame", answered);
  model.on("msg:custom", answered);
  return (event) => {
    if (event.type !== "pointermove" || event.buttons) timer ??= setTimeout(ask, PATIENCE);
  };
}

// On reconnecting, Jupyter puts each slider back where Python last had it, and only then delivers
// the moves made meanwhile. So once the frames stop, ask Python where the controls are.
function settleControls(model) {
  let timer = null;
  model.on("change:frame", () => {
    clearTimeout(timer);
    timer = setTimeout(() => model.send({ settled: true }), PATIENCE);
  });
  return () => clearTimeout(timer);
}
