// The replication article. `gardenpath report --article` builds it from results/.
//
// No result is typed here. It comes from tables.typ, and a sentence that depends on a verdict or
// on a direction has a `verdict` or a `require` beside it.

#import "style.typ": *
#import "tables.typ": *

#let lost(model) = ("english", "japanese").map(treebank => {
  fixed(loss("treebanks", treebank, model, "labelled_f1").loss, 1)
})

#show: article.with(
  title: "How much context does a parser need?",
  subtitle: "A replication of Li & Risteski (2021), with tests of Henderson (2020)",
  author: "The gardenpath contributors",
  abstract: [
    // Each statement here is checked where its section makes it.
    A parser that builds structure as it reads can be led up the garden path. Li and Risteski proved
    that for some grammars this is unavoidable: with a bounded view of the words ahead, no neural
    parser of the two common kinds gets more than a small share of the sentences right. We check
    their theorems by exact computation, and all hold. Networks trained on their grammar mostly
    reach the bound, and never pass it. We then ask what the limit costs in real language. Without
    lookahead, a parser that predicts each phrase before reading it loses
    #lost("top-down").at(0) points of F1 in English and #lost("top-down").at(1) in Japanese, and
    one that waits for the phrase's first part loses #lost("in-order").at(0) and
    #lost("in-order").at(1). The limit carries over to dependency parsing. At our small scale,
    unsupervised parsing with the ON-LSTM does not replicate, and nor do most of the rankings of
    dependency parsers in Henderson's account of attention.
  ],
)

#include "question.typ"
#include "method.typ"
#include "replication.typ"
#include "henderson.typ"
#include "beyond.typ"
#include "limits.typ"
#include "references.typ"
#include "appendix.typ"
