// Sphinx's usual weights, except that a result with exactly the name that was typed comes first.
var Scorer = {
  score([, title, , , score]) {
    const typed = new URLSearchParams(location.search).get("q").trim().replace(/\(.*/, "");
    return title === typed ? score + 1000 : score;
  },
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
