// The bar above JupyterLite: what Python is doing, whether the work is saved, and how to move it.

const PYTHON = {
  none: "Open a notebook to start Python.",
  starting: "Python is starting. The first time can take a minute…",
  ready: "Python is ready.",
  failed: "Python could not start. Check your connection, then reload this page.",
};
const WORK = {
  saved: "Saved, in this browser only.",
  saving: "Saving, in this browser only…",
  failed: "Not saved. Download this notebook to keep your work.",
  refused: "Not saved: this browser refuses storage. Download this notebook before you leave.",
};
const part = (name) => document.getElementById(`tk-${name}`);

/** Show a notice under the bar, until its button is pressed. */
export function tell(message, { label = "OK", action } = {}) {
  const notice = part("notice");
  const [text, button] = notice.children;
  notice.hidden = false;
  text.textContent = message;
  button.textContent = label;
  button.onclick = () => {
    notice.hidden = true;
    action?.();
  };
}

function show(element, state, message, cause) {
  const text = state === "failed" ? `${message} (${cause})` : message;
  if (element.textContent !== text) element.textContent = text;
  element.dataset.state = state;
}

/** Bring the bar to life, and return the function that updates it. */
export function showBar(app, { work, lasting, notebooks, upload, download }) {
  let pythonFailure = null;
  new BroadcastChannel("teachkit-python-failed").onmessage = ({ data }) => (pythonFailure = data);
  let refused = false;
  lasting.then((answer) => (refused = !answer));

  function pythonState() {
    const session = notebooks.currentWidget?.sessionContext;
    if (!session || (session.isReady && session.hasNoKernel)) return "none";
    if (["idle", "busy"].includes(session.kernelDisplayStatus)) return "ready";
    return pythonFailure ? "failed" : "starting";
  }

  const saveFailure = () => [...work.savers.values()].find((saver) => saver.failure)?.failure;

  function workState() {
    if (refused) return "refused";
    if (saveFailure()) return "failed";
    return [...work.contexts].some((context) => context.model.dirty) ? "saving" : "saved";
  }

  function update() {
    const [python, saved] = [pythonState(), workState()];
    show(part("python"), python, PYTHON[python], pythonFailure);
    show(part("work"), saved, WORK[saved], saveFailure()?.name);
    part("download").disabled = !notebooks.currentWidget?.context.isReady;
  }

  addEventListener("beforeunload", (event) => {
    if (workState() !== "saved") event.preventDefault();
  });
  // A phone may end a hidden page without warning.
  document.addEventListener("visibilitychange", () => {
    for (const saver of work.savers.values()) saver.save().catch(console.warn);
  });

  part("download").onclick = download;
  part("upload").onclick = () => part("file").click();
  part("file").onchange = async ({ target }) => {
    await upload(target.files[0], "").catch((error) => tell(error.message));
    target.value = ""; // or choosing the same file again would do nothing
  };
  part("files").onclick = () => app.commands.execute("filebrowser:toggle-main");

  // JupyterLab lays itself out again only when the window changes size.
  new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(part("bar"));

  app.restored.then(() => {
    part("upload").disabled = false;
    setInterval(() => {
      // After a reload, the notebook in view may not count as current until it is clicked.
      const inView = [...app.shell.widgets("main")].find((widget) => widget.isVisible);
      if (inView && !app.shell.currentWidget) app.shell.activateById(inView.id);
      update();
    }, 100);
  });
  return update;
}
