// JupyterLab loads an extension as a webpack container. This is one by hand, so nothing is bundled.
// The page names the plugin's address, so that the two always come from one release.
{
  let shared;
  const library = async (name) => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.teachkit = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const address = new URL(document.getElementById("tk-bar").dataset.plugin, location.href);
      const { makePlugin } = await import(address);
      const plugin = await makePlugin(library);
      return () => plugin;
    },
  };
}
