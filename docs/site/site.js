const ONE_CELL = "mjx-mtable:only-child > * > * > mjx-mtr:only-child > mjx-mtd:only-child";

// MathJax 3 never breaks a line, so a long equation would run off a phone. Gather its symbols into
// terms, between which the browser may break: before = + − ×, and after a wide space.
function allowBreaks(equation) {
  let term = null;
  let brackets = 0;
  for (const symbol of [...equation.children]) {
    const operator = symbol.matches("mjx-mo[space='3'], mjx-mo[space='4']");
    if (!term || (operator && brackets <= 0)) {
      term = equation.appendChild(document.createElement("tk-term"));
    }
    term.append(symbol);
    if (symbol.matches("mjx-mo:has(.mjx-c28, .mjx-c5B)")) brackets += 1; // ( [
    if (symbol.matches(":is(mjx-mo, mjx-msup):has(.mjx-c29, .mjx-c5D)")) brackets -= 1; // ) ]
    if (parseFloat(symbol.querySelector(":scope > mjx-mspace")?.style.width) >= 1) term = null;
  }
}

// What cannot be broken, such as aligned lines, shrinks to the width of the screen.
function shrinkToFit(equation) {
  const widest = Math.max(...[...equation.children].map((term) => term.offsetWidth));
  const ems = widest / parseFloat(getComputedStyle(equation).fontSize);
  equation.style.fontSize = `min(1em, (100vw - 2.5rem) / ${ems || 1})`;
}

addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  for (const equation of document.querySelectorAll("mjx-container[display='true'] > mjx-math")) {
    // Sphinx puts an equation with a matrix into a table of one cell.
    const cell = equation.querySelector(`:scope > ${ONE_CELL}`);
    if (cell) equation.replaceChildren(...cell.children);
    allowBreaks(equation);
    shrinkToFit(equation);
  }
});

// A saved explorer says how tall it is.
addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll(".tk-live")].find((f) => f.contentWindow === source);
  if (frame && data.teachkitHeight) frame.style.height = `${data.teachkitHeight}px`;
});

// The search quotes a page's text, where a formula is LaTeX. Only a plain one, as n - 1, stays.
addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const htmlToText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const formula of page.querySelectorAll(".math")) {
      formula.replaceWith(formula.textContent.match(/^\\\(([^\\_^{]*)\\\)$/)?.[1] ?? "…");
    }
    return htmlToText(page.documentElement.outerHTML, anchor);
  };
});
