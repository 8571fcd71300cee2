// The bar above JupyterLite: what Python is doing, where the work is kept, and how to take it away.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const MESSAGES = {
  none: "Open a notebook to start Python.",
  starting: "Python is starting. The first time can take a minute…",
  ready: "Python is ready.",
  failed: "Python could not start. Check your connection, then reload this page.",
};
const python = document.getElementById("tk-python");
const download = document.getElementById("tk-download");

// A forced reload bypasses the service worker, through which Python reads the course's files.
const worker = await navigator.serviceWorker?.getRegistration();
const bypassed = Boolean(worker?.active) && !navigator.serviceWorker.controller;
const triedAlready = sessionStorage.teachkitBypassed === "true";
sessionStorage.teachkitBypassed = bypassed;
if (bypassed && !triedAlready) location.reload();

while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
const app = window.jupyterapp;

// A reopened notebook shows an explorer's still picture and not an error, as in teachkit.stills.
const { contents } = app.serviceManager;
const save = contents.save.bind(contents);
contents.save = (path, model) => {
  if (model?.type === "notebook" && !model.content.metadata?.widgets) {
    const outputs = model.content.cells?.flatMap((cell) => cell.outputs ?? []) ?? [];
    for (const output of outputs) delete output.data?.[WIDGET_VIEW];
  }
  return save(path, model);
};

// A saved notebook needs the key that came with it, which a later release of the site may lack.
// So keys are kept with the work, and as text: JupyterLite's own reading would turn 1.0 into 1.
async function keepKeys() {
  const keys = await contents.get("keys", { content: true }).catch(() => ({ content: [] }));
  for (const { path } of keys.content.filter((key) => key.format !== "text")) {
    const response = await fetch(await contents.getDownloadUrl(path));
    if (response.ok) await save(path, { format: "text", content: await response.text() });
  }
}
keepKeys();

// JupyterLab calls a document saved even if it changed while the saving went on. Saving as often
// as this site does, that would now and then lose a student's last keystrokes.
const watched = new WeakSet();
function watch(context) {
  if (!context || watched.has(context)) return;
  watched.add(context);
  let changed = false;
  context.model.contentChanged.connect(() => (changed = true));
  context.saveState.connect((_, stage) => {
    if (stage === "started") changed = false;
    if (stage === "completed" && changed) context.model.dirty = true;
  });
}

// Ask the browser not to discard the work when it is short of space.
contents.fileChanged.connect(function keep() {
  contents.fileChanged.disconnect(keep);
  navigator.storage?.persist();
});

let failure = null;
new BroadcastChannel("teachkit-python-failed").onmessage = ({ data }) => (failure = data);

function state() {
  const session = app.shell.currentWidget?.sessionContext;
  if (!session || (session.isReady && session.hasNoKernel)) return "none";
  if (["idle", "busy"].includes(session.kernelDisplayStatus)) return "ready";
  return failure ? "failed" : "starting";
}

// JupyterLab lays itself out again only when the window changes size.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(python.parentElement);

download.onclick = () => app.commands.execute("docmanager:download");
await app.restored;
setInterval(() => {
  // After a reload, the notebook in view may not count as current until it is clicked.
  const inView = [...app.shell.widgets("main")].find((widget) => widget.isVisible);
  if (inView && !app.shell.currentWidget) app.shell.activateById(inView.id);
  watch(app.shell.currentWidget?.context);
  const now = state();
  const message = MESSAGES[now] + (now === "failed" ? ` (${failure})` : "");
  if (python.textContent !== message) python.textContent = message;
  python.dataset.state = now;
  download.disabled = !app.commands.isEnabled("docmanager:download");
}, 250);
