// JupyterLite's drive is the visitor's own files, kept in the browser, laid over the site's files.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
export const AS_NOTEBOOK = { type: "notebook", format: "json" };

/**
 * Make the drive read and write as a Jupyter server does, and need no network for own files.
 * Return a promise of whether its files outlive the page.
 */
export function adaptDrive(drive) {
  const lasting = openStores(drive);

  const get = drive.get.bind(drive);
  drive.get = async (path, options) => {
    await lasting;
    const model = await get(path, options);
    if (model.type === "notebook" && model.format === "json" && model.content) {
      joinLines(model.content);
    }
    return model;
  };

  const save = drive.save.bind(drive);
  drive.save = (path, model) => {
    if (model?.type === "notebook" && model.format === "json") dropWidgets(model.content);
    return save(path, model);
  };

  // JupyterLite fetches the site's copy even of a file that the visitor has, and fails without
  // it. It also decodes what it fetches, which damages a Windows-1252 CSV and turns 1.0 into 1.
  const fromSite = drive._getServerContents.bind(drive);
  drive._getServerContents = async (path, options) => {
    const listed = await fromSite(path);
    if (!listed || !options?.content) return listed;
    if (listed.type === "directory") return fromSite(path, options);
    if (await isOwn(drive, path)) return listed;
    if (listed.type === "notebook") return fromSite(path, options);
    return { ...listed, format: "base64", content: await base64(await download(drive, path)) };
  };

  // JupyterLite renames one file onto another without asking.
  const rename = drive.rename.bind(drive);
  drive.rename = async (path, newPath) => {
    if (newPath.endsWith(".ipynb") && (await isOwn(drive, newPath))) {
      throw new Error(`You already have a notebook called ${newPath}. Choose another name.`);
    }
    return rename(path, newPath);
  };

  keepKeys(drive).catch(console.warn);

  // Ask the browser not to discard the work when it is short of space.
  drive.fileChanged.connect(function persist() {
    drive.fileChanged.disconnect(persist);
    navigator.storage?.persist();
  });
  return lasting;
}

/** Open the drive's stores, and say whether they outlive the page or are only held in memory. */
async function openStores(drive) {
  const stores = await Promise.all([drive.storage, drive.checkpoints, drive.counters]);
  // A store that is asked while it tries a place that is refused gives that refusal, once.
  await Promise.all(stores.map((store) => store.ready().catch(() => store.ready())));
  return stores[0].driver() !== "memoryStorageDriver";
}

async function isOwn(drive, path) {
  const storage = await drive.storage;
  return (await storage.keys()).includes(path);
}

/** Return the visitor's own copy of a notebook, or null if they have none. */
export async function ownNotebook(drive, path) {
  if (!(await isOwn(drive, path))) return null;
  return (await drive.get(path, { ...AS_NOTEBOOK, content: true })).content;
}

/** Save a notebook beside `path`, as "name (earlier 1).ipynb", and return that path. */
export async function keepEarlier(drive, path, content) {
  for (let number = 1; ; number += 1) {
    const free = path.replace(/(\.ipynb)?$/, ` (earlier ${number}).ipynb`);
    if (!(await isOwn(drive, free))) {
      await drive.save(free, { ...AS_NOTEBOOK, content });
      return free;
    }
  }
}

/** Fetch the site's own copy of a file. */
export async function download(drive, path) {
  const parts = path.split("/").map(encodeURIComponent);
  const address = `${drive.serverSettings.baseUrl}files/${parts.join("/")}`;
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

async function base64(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** A saved notebook needs the key that came with it, which a later release of the site may lack. */
async function keepKeys(drive) {
  const keys = await drive.get("keys", { content: true });
  for (const { path } of keys.content.filter((key) => key.format !== "text")) {
    const response = await download(drive, path);
    await drive.save(path, { format: "text", content: await response.text() });
  }
}

const joined = (text) => (Array.isArray(text) ? text.join("") : text);
const outputsOf = (notebook) => notebook.cells?.flatMap((cell) => cell.outputs ?? []) ?? [];

/** The text of each cell that has any: what a student types, and no run can bring back. */
export function sourcesOf(notebook) {
  return notebook.cells.map((cell) => joined(cell.source)).filter(Boolean);
}

/** A file holds text as a list of lines, which JupyterLab would show with commas between them. */
function joinLines(notebook) {
  const results = outputsOf(notebook).map((output) => output.data ?? {});
  const pictures = notebook.cells?.flatMap((cell) => Object.values(cell.attachments ?? {})) ?? [];
  for (const bundle of [...results, ...pictures]) {
    for (const kind of Object.keys(bundle)) {
      if (!/[/+]json$/.test(kind)) bundle[kind] = joined(bundle[kind]);
    }
  }
}

/** A reopened notebook shows an explorer's still picture, not an error, as in teachkit.stills. */
export function dropWidgets(notebook) {
  if (notebook.metadata?.widgets) return;
  for (const output of outputsOf(notebook)) delete output.data?.[WIDGET_VIEW];
}
