// JupyterLite's kernel loads this in place of pyodide.mjs. It starts Pyodide with the course's
// packages added to the lock file, so that no notebook needs an install cell.

const PREPARE = `
# The slow imports happen now, while the student reads, and not at the first cell.
import matplotlib.figure, pandas, scipy.linalg, scipy.special

# Tab completes names without jedi, which is slow to unpack and import.
import pyodide_kernel
pyodide_kernel.ipython_shell.Completer.use_jedi = False
`;
const BYTECODE = "/teachkit-bytecode"; // see bytecode.py

const beside = (name) => new URL(name, import.meta.url).href;

async function download(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/** Before Python starts: fill the folder of bytecode from storage, where it then keeps itself. */
async function restoreBytecode(FS, { sitePackages }, program) {
  FS.writeFile(`${sitePackages}/sitecustomize.py`, program);
  FS.mkdir(BYTECODE);
  FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, BYTECODE);
  await new Promise((done) => FS.syncfs(true, done)); // if storage is refused, it stays empty
}

async function start(options) {
  const setup = await (await download(beside("python.json"))).json();
  const home = beside(setup.pyodide);
  const [runtime, lock, program] = await Promise.all([
    import(`${home}pyodide.mjs`),
    download(`${home}pyodide-lock.json`).then((response) => response.json()),
    download(beside("bytecode.py")).then((response) => response.text()),
  ]);
  for (const [name, entry] of Object.entries(setup.packages)) {
    lock.packages[name] = { ...entry, file_name: beside(entry.file_name) };
  }
  const packages = options.packages.filter((name) => name !== "jedi");
  const pyodide = await runtime.loadPyodide({
    ...options,
    packages,
    indexURL: home,
    packageBaseUrl: home,
    lockFileContents: lock,
    fsInit: (FS, folders) => restoreBytecode(FS, folders, program),
    env: {
      MPLBACKEND: "module://matplotlib_inline.backend_inline", // the kernel's own, but sooner
      MPLCONFIGDIR: BYTECODE, // so that its list of fonts is kept too
    },
  });
  // Pyodide only logs a package that it could not fetch.
  const missing = packages
    .flatMap((name) => withDependencies(name, lock))
    .filter((name) => !(name in pyodide.loadedPackages));
  if (missing.length) throw new Error(`${[...new Set(missing)].join(", ")} did not download`);

  // Python reaches the list of files through JupyterLite's service worker. Over plain http, or
  // where storage is refused, there is none, so Python gets a copy.
  if (!(await hasServiceWorker())) {
    pyodide.unpackArchive(await (await download(beside("data.zip"))).arrayBuffer(), "zip");
  }
  pyodide.runPython(PREPARE, { globals: pyodide.toPy({}) });
  return pyodide;
}

async function hasServiceWorker() {
  const response = await fetch("/api/service-worker-heartbeat").catch(() => null);
  return (await response?.text()) === "ok";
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
