// JupyterLite's kernel loads this in place of pyodide.mjs. It starts Pyodide with the course's
// packages added to the lock file, so that no notebook needs an install cell.

const PREPARE = `
# The slow imports happen now, while the student reads, and not at the first cell.
import matplotlib.figure, pandas, scipy.linalg, scipy.special
`;

const beside = (name) => new URL(name, import.meta.url).href;

async function download(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

async function start(options) {
  const setup = await (await download(beside("python.json"))).json();
  const home = beside(setup.pyodide);
  const [runtime, lock] = await Promise.all([
    import(`${home}pyodide.mjs`),
    download(`${home}pyodide-lock.json`).then((response) => response.json()),
  ]);
  for (const [name, entry] of Object.entries(setup.packages)) {
    lock.packages[name] = { ...entry, file_name: beside(entry.file_name) };
  }
  const pyodide = await runtime.loadPyodide({
    ...options,
    indexURL: home,
    packageBaseUrl: home,
    lockFileContents: lock,
    env: { MPLBACKEND: "module://matplotlib_inline.backend_inline" }, // the kernel's own, but sooner
  });
  // Pyodide only logs a package that it could not fetch.
  const missing = options.packages
    .flatMap((name) => withDependencies(name, lock))
    .filter((name) => !(name in pyodide.loadedPackages));
  if (missing.length) throw new Error(`${[...new Set(missing)].join(", ")} did not download`);

  // Over plain http a browser keeps Python from the file browser's files, so it gets a copy.
  if (!isSecureContext) {
    pyodide.unpackArchive(await (await download(beside("data.zip"))).arrayBuffer(), "zip");
  }
  pyodide.runPython(PREPARE, { globals: pyodide.toPy({}) });
  return pyodide;
}

function withDependencies(name, lock) {
  const entry = lock.packages[name.toLowerCase().replace(/[_.]/g, "-")];
  return [entry.name, ...entry.depends.flatMap((each) => withDependencies(each, lock))];
}

export async function loadPyodide(options) {
  try {
    return await start(options);
  } catch (error) {
    new BroadcastChannel("teachkit-python-failed").postMessage(error.message);
    throw error;
  }
}
