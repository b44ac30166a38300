// Ranks a page by how many of the words asked for are among its words in search_words.toml.
// Sphinx's search provides Scorer and Stemmer, and conf.py provides SEARCH_WORDS.

/** More than Sphinx gives for a word in a title, so that a page that is meant comes first. */
const POINTS_FOR_A_WORD = 20;

/** @param {string} text */
function stems(text) {
  const stemmer = new Stemmer();
  return (text.toLowerCase().match(/\w+/g) ?? []).map((word) => stemmer.stemWord(word));
}

Scorer.score = ([page, , , , score]) => {
  const asked = stems(new URLSearchParams(location.search).get("q") ?? "");
  const own = new Set(stems(SEARCH_WORDS[page] ?? ""));
  return score + POINTS_FOR_A_WORD * asked.filter((word) => own.has(word)).length;
};
