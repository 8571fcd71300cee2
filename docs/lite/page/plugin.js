// The course's one JupyterLab plugin. It starts before any document opens.

import { showBar, tell } from "./bar.js";
import { adaptDrive } from "./drive.js";
import { Saver, saveOnlyChanges } from "./saving.js";
import { keepToOneTab } from "./tabs.js";
import { downloadNotebook, uploadNotebook } from "./transfer.js";

const PHONE = "(max-width: 760px)"; // as in phone.css

/** `library` imports one of JupyterLab's own packages. */
export async function makePlugin(library) {
  const names = ["apputils", "docmanager", "filebrowser", "notebook", "services"];
  const [apputils, docmanager, filebrowser, notebook, services] = await Promise.all(
    names.map(library),
  );
  preferCancel(apputils.Dialog);
  await regainServiceWorker();

  async function activate(app, drive, documents, opener, notebooks) {
    const lasting = adaptDrive(drive);
    const savers = new Map(); // for each open notebook's context
    const contexts = new Set(); // of every open document
    const work = { drive, documents, savers, contexts };
    const announce = keepToOneTab(work, lasting);
    const upload = (file, folder) => uploadNotebook(work, file, folder);
    const download = () => downloadNotebook(notebooks.currentWidget.context);
    const updateBar = showBar(app, { work, lasting, notebooks, upload, download });

    opener.opened.connect((_, { context }) => {
      if (matchMedia(PHONE).matches) app.restored.then(() => app.shell.collapseLeft());
      if (contexts.has(context)) return;
      contexts.add(context);
      context.disposed.connect(() => {
        contexts.delete(context);
        savers.delete(context);
      });
      context.model.stateChanged.connect(updateBar);
      if (context.factoryName === "notebook") {
        savers.set(context, new Saver(context, drive, tell));
        announce(context.path);
      } else {
        saveOnlyChanges(context);
      }
    });

    // The list of files takes uploads too, by its button and by dragging.
    const files = filebrowser.FileBrowserModel.prototype;
    const uploadOther = files.upload;
    files.upload = function (file, folder = this.path) {
      if (file.name.endsWith(".ipynb")) return upload(file, folder);
      return uploadOther.call(this, file, folder);
    };

    notebooks.widgetAdded.connect((_, panel) => typeAfterDoubleClick(panel.content));
    followAddress(app, documents, notebooks);
  }

  return {
    id: "teachkit:course",
    autoStart: true,
    requires: [
      services.IDefaultDrive,
      docmanager.IDocumentManager,
      docmanager.IDocumentWidgetOpener,
      notebook.INotebookTracker,
    ],
    activate,
  };
}

/** Enter would press Overwrite, Revert or Clear, which JupyterLab marks as warnings. */
function preferCancel(Dialog) {
  Dialog.tracker.widgetAdded.connect(async (_, dialog) => {
    await dialog.ready;
    if (document.activeElement.matches(".jp-mod-warn")) {
      dialog.node.querySelector(".jp-mod-reject")?.focus();
    }
  });
}

/** A forced reload bypasses the service worker, through which Python reads the course's files. */
async function regainServiceWorker() {
  const worker = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (!worker) return;
  const bypassed = Boolean(worker.active) && !navigator.serviceWorker.controller;
  const triedAlready = sessionStorage.teachkitBypassed === "true";
  sessionStorage.teachkitBypassed = bypassed;
  if (bypassed && !triedAlready) location.reload();
}

/** JupyterLab shows a text cell's editor, but leaves the keys to run the notebook's commands. */
function typeAfterDoubleClick(notebook) {
  notebook.node.addEventListener("dblclick", ({ target }) => {
    const cell = notebook.activeCell;
    if (cell?.rendered === false && target.closest(".jp-MarkdownOutput")) notebook.mode = "edit";
  });
}

/**
 * Open the notebook that the address names, and keep the address naming the one in view.
 * JupyterLite's own opener adds a step to the history, and opens the list of files over a phone.
 */
async function followAddress(app, documents, notebooks) {
  const paths = new URLSearchParams(location.search).getAll("path");
  await app.restored;

  function name() {
    const address = new URL(location.href);
    const path = notebooks.currentWidget?.context.path;
    if (path) address.searchParams.set("path", path);
    history.replaceState(null, "", address);
  }
  notebooks.currentChanged.connect(name);
  documents.services.contents.fileChanged.connect((_, { type }) => {
    if (type === "rename") setTimeout(name); // once the notebook has heard of it
  });
  for (const path of paths) documents.openOrReveal(path);
}
