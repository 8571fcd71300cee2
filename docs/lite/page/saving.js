// Saving, in place of JupyterLab's own. That lets saves overlap, and takes one for another
// program's; it waits ten times as long after a slow one; and in a conflict it loses one side.

import { AS_NOTEBOOK, keepEarlier, ownNotebook, sourcesOf } from "./drive.js";

const DELAY = 500; // milliseconds from a change to its save

const textOf = (notebook) => JSON.stringify(sourcesOf(notebook));

// There are no locks over plain http, or where storage is refused.
const hasLocks = navigator.locks?.query().catch(() => false);

/** Let no other tab write a notebook between this one's reading and writing it. */
async function exclusively(path, write) {
  return (await hasLocks) ? navigator.locks.request(`teachkit ${path}`, write) : write();
}

/** Saves one open notebook after every change, one save at a time. */
export class Saver {
  failure = null; // the error of the last save, if it failed
  #queue;
  #timer = null;
  #changes = 0;
  #seen; // the notebook's text when this tab last read or wrote it

  constructor(context, drive, tell) {
    Object.assign(this, { context, drive, tell });
    this.#queue = context.ready.then(() => (this.#seen = this.#text()));
    context.save = () => this.save();
    context.model.contentChanged.connect(() => {
      this.#changes += 1;
      this.#timer ??= setTimeout(() => this.save().catch(console.warn), DELAY);
    });
  }

  save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const saving = this.#queue.then(() => exclusively(this.context.path, () => this.#write()));
    this.#queue = saving.then(
      () => (this.failure = null),
      (error) => (this.failure = error),
    );
    return saving;
  }

  /** Save all that is typed, even during the save, and close the notebook. Python stays running. */
  async close(documents) {
    do await this.save();
    while (!this.context.isDisposed && this.#text() !== this.#seen);
    this.context.model.dirty = false;
    await documents.closeFile(this.context.path);
  }

  #text() {
    return textOf(this.context.model.toJSON());
  }

  async #write() {
    const { context, drive } = this;
    const { model, path } = context;
    const stored = await ownNotebook(drive, path);
    if (context.isDisposed) return;

    // Another tab has written it. Show that version or, if both have been edited, keep both.
    if (stored && ![this.#seen, this.#text()].includes(textOf(stored))) {
      if (this.#text() === this.#seen) {
        model.fromJSON(stored);
      } else {
        const kept = await keepEarlier(drive, path, stored);
        this.tell(`${path} was also changed in another tab. That version is kept as ${kept}.`);
        this.#seen = textOf(stored);
      }
    }

    const content = model.toJSON();
    const changes = this.#changes;
    if (model.dirty) await drive.save(path, { ...AS_NOTEBOOK, content });
    this.#seen = textOf(content);
    if (changes === this.#changes && path === context.path) model.dirty = false;
  }
}

/** JupyterLab saves before a download, which would rewrite a file that was only looked at. */
export function saveOnlyChanges(context) {
  const save = context.save.bind(context);
  let queue = Promise.resolve();
  context.save = () => {
    const saving = queue.then(() => context.model.dirty && save());
    queue = saving.catch(console.warn);
    return saving;
  };
}

/** Return the saver of the open notebook at `path`, if there is one. */
export function saverAt({ savers }, path) {
  return [...savers.values()].find((saver) => saver.context.path === path);
}
