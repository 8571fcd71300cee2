// A stopwatch inside the page. It treats every contender alike: the clock starts at the browser's
// own time for the mouse event, and stops after the last frame in which the output changed.
() => {
  const QUIET = 70; // ms with no change, after which a picture counts as final
  let output = null, started = 0, painted = null, waiting = false, shown = null, pictures = 0;

  const showing = () =>
    output.querySelector(".tk-picture")?.dataset.frame ??
    output.querySelector(".jp-RenderedImage img")?.src ??
    output.querySelector(".jupyter-widgets.widget-label")?.textContent;

  function changed(node) {
    const element = node.nodeType === Node.TEXT_NODE ? node.parentElement : node;
    // A control answers the mouse by itself, before Python has heard anything.
    if (waiting || !output?.contains(element) || element.closest(".widget-slider, .tk-controls")) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      if (shown !== (shown = showing())) pictures++;
      const channel = new MessageChannel(); // a message posted now arrives once the frame is drawn
      channel.port1.onmessage = () => (painted = performance.now());
      channel.port2.postMessage(null);
    });
  }

  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  const observer = new MutationObserver((records) => records.forEach((r) => changed(r.target)));
  document.addEventListener("load", (event) => output && changed(event.target), true);
  for (const type of ["mousemove", "mouseup"]) {
    document.addEventListener(type, (event) => (started = event.timeStamp), true);
  }
  const until = async (done) => {
    while (!done()) await new Promise((resolve) => setTimeout(resolve, 25));
  };

  window.clock = {
    // Even out of view, bqplot's thousand SVG points would slow down every other contender.
    showOnly(node) {
      for (const area of document.querySelectorAll(".jp-Cell-outputArea")) {
        area.style.contentVisibility = area === node ? "visible" : "hidden";
      }
      node.scrollIntoView({ block: "center" });
    },
    watch(node) {
      observer.disconnect();
      observer.observe((output = node), everything);
      [started, painted, shown, pictures] = [performance.now(), null, showing(), 0];
    },
    pictures: () => pictures,
    // Returns the milliseconds to the final picture, and gets ready for the next.
    async settle() {
      const giveUp = performance.now() + 60_000;
      const quiet = () => pictures && showing() && !waiting && painted > started && performance.now() - painted > QUIET;
      await until(() => quiet() || performance.now() > giveUp);
      if (!quiet()) throw new Error("The picture did not change.");
      const taken = painted - started;
      pictures = 0;
      return taken;
    },
    rest: () => until(() => performance.now() - Math.max(started, painted) > 3 * QUIET),
  };
}
