// Taking a notebook away, and bringing it back to carry on.

import { tell } from "./bar.js";
import {
  AS_NOTEBOOK,
  download,
  dropWidgets,
  keepEarlier,
  ownNotebook,
  sourcesOf,
} from "./drive.js";
import { saverAt } from "./saving.js";

/** Download the notebook as it is on the screen, which needs neither the network nor storage. */
export function downloadNotebook(context) {
  const notebook = context.model.toJSON();
  dropWidgets(notebook);
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = context.path.split("/").at(-1);
  link.click();
}

/** Store and open a notebook. One of the same name is kept beside it, if it holds other work. */
export async function uploadNotebook(work, file, folder) {
  const { drive, documents } = work;
  const path = folder ? `${folder}/${file.name}` : file.name;
  const content = await readNotebook(file);
  await saverAt(work, path)?.close(documents);

  let message = `${path} is now the notebook that you uploaded.`;
  const replaced = await ownNotebook(drive, path);
  if (replaced && (await holdsOtherWork(drive, path, replaced, content))) {
    message += ` The one that was here is kept as ${await keepEarlier(drive, path, replaced)}.`;
  }
  const saved = await drive.save(path, { ...AS_NOTEBOOK, content });
  documents.openOrReveal(path);
  tell(message);
  return saved;
}

async function readNotebook(file) {
  const content = await new Response(file).json().catch(() => null);
  if (!file.name.endsWith(".ipynb") || !Array.isArray(content?.cells)) {
    throw new Error(`${file.name} is not a whole notebook. Choose the .ipynb that you downloaded.`);
  }
  return content;
}

/** Say whether a notebook has a cell that is in neither the upload nor the site's blank copy. */
async function holdsOtherWork(drive, path, notebook, uploaded) {
  const blank = await download(drive, path)
    .then((response) => response.json())
    .catch(() => ({ cells: [] }));
  const known = new Set([...sourcesOf(uploaded), ...sourcesOf(blank)]);
  return sourcesOf(notebook).some((source) => !known.has(source));
}
