// Starts reveal.js, once the mathematics is set and every slide's text has been made to fit.

const LARGEST = 36, SMALLEST = 12; // px, on a slide of 1280 by 720
// What a clicker sends, and the keys for the speaker's window, the full screen and the overview.
const DECK_KEYS = ["PageDown", "PageUp", "ArrowRight", "ArrowLeft", "b", ".", "s", "f", "Escape"];

const overflows = (node) =>
  node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;

function shrinkToFit(body) {
  // A long line of code shrinks by itself first, so that the words around it stay large.
  for (const block of body.querySelectorAll(".code, .output")) {
    const excess = block.offsetWidth / body.clientWidth;
    const size = parseFloat(getComputedStyle(block).fontSize);
    if (excess > 1) block.style.fontSize = `min(1em, ${Math.floor((0.98 * size) / excess)}px)`;
  }
  for (let size = LARGEST; size >= SMALLEST; size--) {
    body.style.fontSize = `${size}px`;
    if (!overflows(body)) return;
  }
}

// Keys go to the frame that was last clicked, so an explorer has to hand the deck's on.
function handOnKeys(explorer) {
  let usingKeyboard = false; // someone who came by Tab needs the arrows for the controls
  explorer.addEventListener("pointerdown", () => (usingKeyboard = false), true);
  explorer.addEventListener("keyup", ({ key }) => (usingKeyboard ||= key === "Tab"), true);
  function handOn(event) {
    const forControl = usingKeyboard && event.key.startsWith("Arrow");
    if (forControl || event.ctrlKey || event.metaKey || !DECK_KEYS.includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    window.focus();
    Reveal.triggerKey(event.keyCode);
  }
  explorer.addEventListener("keydown", handOn, true);
}

function openExplorer(frame) {
  if (frame.srcdoc) return;
  frame.onload = () => {
    const page = frame.contentDocument;
    handOnKeys(frame.contentWindow);
    for (const use of ["input", "pointerdown", "click"]) {
      page.addEventListener(use, () => page.body.classList.add("used"));
    }
    frame.classList.add("ready");
  };
  const style = document.getElementById("fonts").outerHTML + document.querySelector("template").innerHTML;
  frame.srcdoc = frame.dataset.page.replace("</head>", () => `${style}</head>`);
}

// The next slide's too, so that it is there when the slide turns.
function openExplorersNear({ currentSlide }) {
  for (const slide of [currentSlide, currentSlide.nextElementSibling]) {
    slide?.querySelectorAll("iframe[data-page]").forEach(openExplorer);
  }
}

addEventListener("load", async () => {
  await Promise.all([MathJax.startup.promise, ...[...document.fonts].map((font) => font.load())]);
  // The speaker's window lacks the style that hides this second copy of each formula.
  document.querySelectorAll(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  document.querySelectorAll(".body").forEach(shrinkToFit);
  Reveal.on("ready", openExplorersNear);
  Reveal.on("slidechanged", openExplorersNear);
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, maxScale: 4, center: false, display: "flex",
    transition: "none", controls: false, slideNumber: "c/t", hash: true,
    scrollActivationWidth: null, plugins: [RevealNotes],
  });
});
