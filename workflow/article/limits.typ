#import "style.typ": *
#import "tables.typ": *

#let full(model) = fixed(score("treebanks", "english", model, "labelled_f1").score, 1)
#let latin = values(rows("dependencies", "treebank_scores", treebank: "latin-12k", metric: "las"), "score")
#require(
  calc.max(..values(rows("dependencies", "treebank_ceilings", treebank: "latin-12k"), "ceiling")) < 1 / 2,
  "most Latin trees are beyond both systems",
)

= Limits

- *Scale.* Our best English parser without pretraining reaches #full("in-order") F1, and that on GPT-2 #full("gpt2"), below published
  ones. Larger networks might lose more from limited context, or less. Where one of Henderson's rankings
  fails here, it says nothing about the published figures.
- *A treebank's grammar is not the language.* It knows no words, and its sentences are often nonsense.
  Its ceilings do not bound a parser of real text.
- *Few languages.* One treebank for each word order cannot separate order from genre or annotation. The
  Latin parsers reach at most #fixed(calc.max(..latin), 1) LAS, and may be too weak to use distant words.
  Crossing arcs put most Latin trees beyond both systems.
- *Intervals* cover seeds and test documents, but not another choice of training documents. They are not
  corrected for the number of comparisons. Another processor rounds differently, which can change a trained
  network as much as a new seed does. The unsupervised scores are the most sensitive to that, and a close
  verdict can move to or from “inconclusive”.
- *Choices made after seeing results.* Some networks got more steps after we had seen their test scores,
  though only because they had failed our test of training, which uses validation data. For the held-out kinds of
  sentence, we added the demand for a larger lead than on ordinary ones after seeing the two equal. On the
  artificial grammar nothing can be held out, so those runs show what a network can represent and reach.
- *Three constructions* are three data points for any claim about constructions. Our grammar knows nothing of a verb's
  preferences, so its measures vary little between items. The slowdowns are the benchmark's model estimates, which we treat as data.

#let plain = rows("treebanks", "treebank_scores", treebank: "english", metric: "labelled_f1", readout: "default")
#require(
  plain.filter(row => row.encoder != "pretrained").sorted(key: row => value(row, "score")).last().model == "in-order",
  "the in-order parser is the best without pretraining",
)

*Reproducing this article.* The code is the Python package gardenpath, under the MIT licence. In its
repository, `make all` computes every table from the grammars and treebanks, and `make figures` draws the
figures and this article from the tables. Each file of data is in `results/`, in the folder `tables/` of the preset that its command names. The results in the text are read from those tables, and the
build stops if a verdict or a direction that the text states has changed. `gardenpath ceiling` gives the
ceiling of any other grammar or treebank.
