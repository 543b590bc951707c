#import "style.typ": *
#import "tables.typ": *

= Beyond the papers

== Partial credit, and second thoughts

#let largest = calc.max(..values(rows("paper", "ceilings_of_f1"), "m"))
#let f1(branching) = row("paper", "ceilings_of_f1", m: int(largest), branching: branching)
#verdict("paper", "holds", "f1-ceiling", "beam-width", "every-parser-kind")
The theorems are about wholly right trees, but parsers are usually judged by F1. That can fall too
(@f1). On #G(f1("right").m, f1("right").gap), where the best exact match is #f1("right").ceiling_exact,
the best possible F1 is #fixed(f1("right").f1, 2) if the phrases branch to the right, and
#fixed(f1("balanced").f1, 2) if they are balanced.

#plate("paper", "exact_match_and_f1", width: 78)[
  The best exact match and the best F1 of a distance parser whose lookahead falls short, as the
  grammar grows. “Chains” are the phrases whose inner shape the paper leaves open.
] <f1>

#let spans(readout) = row(
  "extended", "trained_summary", grammar: "g8", model: "spans", readout: readout,
  lookahead: if readout == "viterbi" { "inf" } else { 0 },
)
#let g8 = row("extended", "grammars", grammar: "g8")
#let right(readout) = spelled(calc.round(value(spans(readout), "exact_match") * value(g8, "m")))
#verdict("extended", "holds", "trained-readout-escapes")
#require(value(spans("viterbi"), "lowest") == 1, "a chart gets every sentence right")
A parser may also keep several analyses alive, in a _beam_. On this grammar a beam of _b_ analyses
raises the ceiling to _b_ sentences in _m_, so no fixed beam escapes the theorem. What hurts is
committing early, and not reading from left to right. We trained a network that reads from left to
right on #G(g8.m, g8.gap). Of the #spelled(g8.m) sentences it gets #right("default") right if it commits
at each word, #right("beam 2") with a beam of two, and #right("beam 4") with a beam of four. If a chart
chooses the tree at the end, from the very same network's scores, it gets all #right("viterbi").

== The cost in English and Japanese

#let lost(treebank, model, ..more) = loss("treebanks", treebank, model, "labelled_f1", ..more)
#let languages = ("english", "japanese")
#let both(model) = languages.map(treebank => estimate(lost(treebank, model), "loss"))
#let undertrained = rows("treebanks", "readiness", lookahead: 2).filter(row => row.passed == "0")
#let regained = rows("treebanks", "context_costs", lookahead: 2, metric: "labelled_f1").filter(row => {
  undertrained.all(failed => (failed.treebank, failed.model) != (row.treebank, row.model))
}).map(row => 1 - value(row, "loss") / value(lost(row.treebank, row.model), "loss"))
#verdict(
  "treebanks", "holds", "context-helps-distances", "context-helps-transitions", "context-helps-in-order",
  "top-down-loses-more-than-in-order", "transitions-need-more-than-two-words",
)
#require(calc.min(..regained) > 1 / 2, "two words win back most of each loss")
Real sentences are not built to be hard, but limited context costs something there too (@cost). How
much depends on when the parser has to commit, and “no lookahead” does not fix that. A _top-down_ parser
must name each phrase on seeing its first word. Without lookahead it loses #both("top-down").at(0) points
of F1 in English and #both("top-down").at(1) in Japanese, against the same parser with the whole sentence.
An _in-order_ parser names a phrase after its first child, when it has seen at least one word more. It
loses #both("in-order").at(0) and #both("in-order").at(1). So the two do not decide on the same evidence,
and the gap is no measure of the order in which they build a tree. We have not run them with one word
of lookahead. A distance parser, which chooses its tree at the end from numbers fixed on the way, loses
#both("distance").at(0) and #both("distance").at(1).
Two words of lookahead win back most of each loss (#percent(calc.min(..regained)) to
#percent(calc.max(..regained))), though the top-down parser still suffers.

#plate("treebanks", "context_cost", width: 80)[
  Points of F1 that each parser loses against itself with the whole sentence, in English (left) and
  Japanese (right). Bars are intervals. “Spans” is the parser that can be read with a chart.
  #for failed in undertrained [
    With two words of lookahead, the #failed.model parser for
    #(upper(failed.treebank.first()) + failed.treebank.slice(1)) had not finished training, and the text leaves it out.
  ]
] <cost>

#let chart-gain(lookahead) = {
  row("treebanks", "readout_gains", model: "spans", readout: "viterbi", lookahead: lookahead)
}
#verdict("treebanks", "holds", "reading-order-costs-too")
#require(value(chart-gain("inf"), "gain") < 0, "a chart makes the parser with full context worse")
Unlike on the artificial grammar, committing early is only part of the cost. On the Penn sample, our
network with a chart loses #estimate(loss("treebanks", "english", "spans", "sentence_f1"), "loss") points
of unlabelled F1 when it has no lookahead and commits at each word. Choosing at the end wins back
#estimate(chart-gain(0), "gain") of them. It is then still
#difference("treebanks", "reading-order-costs-too", "english") behind a chart with full context, which
itself scores #fixed(-value(chart-gain("inf"), "gain"), 1) less than committing does.

== Ceilings for real language

#let own = row("treebanks", "treebank_ceilings", treebank: "english", parser: "distance", lookahead: 0)
#let tags(grammar, parser) = {
  row("treebank-grammars", "language_ceilings", grammar: grammar, parser: parser, lookahead: 0)
}
#let labelled = ("in-order", "attach-juxtapose", "top-down", "tetra")
#for grammar in ("english-tags", "japanese-tags") {
  for (higher, lower) in labelled.map(parser => tags(grammar, parser)).windows(2) {
    require(value(higher, "lower") > value(lower, "upper"), "the four ceilings have this order")
  }
  let (in-order, earlier, top-down) = labelled.slice(0, 3).map(parser => {
    value(tags(grammar, parser), "lower") + value(tags(grammar, parser), "upper")
  })
  require(in-order - earlier > earlier - top-down, "most of the gap is when the label is due")
}
#require(value(own, "memorised") > value(own, "ceiling") / 2, "a treebank's ceiling is mostly memory")
#let range(parser) = [#bounds(tags("english-tags", parser)) and #bounds(tags("japanese-tags", parser))]
Those losses belong to our networks, and better ones might lose less. A ceiling would settle the
matter, but that of a treebank itself is no use. After a few words nearly every sentence is unique, so
a parser could learn the rest by heart: without lookahead, the ceiling of distance parsers on the Penn
sample is #fixed(100 * value(own, "ceiling"), 1)%. We therefore take the grammar that can be counted from
each treebank, over parts of speech, for sentences of up to
#tags("english-tags", "distance").max_words words (@ceilings). Without lookahead, the best possible
in-order parser gets #range("in-order") of the English and the Japanese grammar's sentences right, and the
best top-down parser #range("top-down"). Most of that gap is a matter of when a label is due.
_Attach-juxtapose_ builds trees nearly as in-order does, but names the phrase above a word on seeing that
word, and its ceilings are #range("attach-juxtapose"). The lowest, #range("tetra"), are those of
_tetra-tagging_, which is the left-corner parser of psycholinguistics. Distance parsers reach
#range("distance"), but at an easier task: they need only the tree's shape, and no labels.

#plate("treebank-grammars", "system_ceilings", width: 92)[
  Ceilings of the two treebanks' grammars for several ways of parsing, each as a filled marker in its
  interval. Hollow markers are small trained parsers, scored on a sample of sentences.
] <ceilings>

#let best(language, lookahead) = row("treebank-grammars", "best_f1", grammar: language + "-tags", lookahead: lookahead)
#let must-lose(language) = {
  let points = ("loss", "loss_lower", "loss_upper").map(key => (key, 100 * value(best(language, 0), key)))
  estimate(points.to-dict(), "loss", low: "loss_lower", high: "loss_upper")
}
#let shortfalls = values(rows("treebank-grammars", "f1_shortfalls", lookahead: 0), "shortfall")
#let gated = rows("treebank-grammars", "readiness")
#verdict("treebank-grammars", "holds", "trained-under-f1-ceiling")
#require(2 * gated.filter(row => row.passed == "0").len() > gated.len(), "most of those parsers are undertrained")
F1 has a ceiling too, for sentences of any length and against the tree that each was drawn with. These grammars
are so ambiguous that even with full context the best labelled F1 is #bounds(best("english", "inf")) in English and
#bounds(best("japanese", "inf")) in Japanese. Without lookahead any parser must lose another #must-lose("english") and
#must-lose("japanese") points. Our small parsers of these languages are then #fixed(calc.min(..shortfalls), 0) to
#fixed(calc.max(..shortfalls), 0) points short of the best with full context, but most had not finished training.

#let path = rows("treebank-grammars", "garden_path_words").filter(word => word.rank != "")
#let worst = path.sorted(key: word => value(word, "winner_share")).first()
#let turn = path.position(word => word.rank == "1")
#require(path.slice(turn).all(word => word.rank == "1"), "the right analysis stays in the lead")
#require(int(worst.position) <= turn and path.at(turn).word == "fell", "the main verb decides")
The same machinery follows a single sentence word by word (@path). In a reduced relative clause, the
analysis that wins in the end holds only #percent(worst.winner_share) of the probability at
#emph(worst.word), and takes the lead at #emph(path.at(turn).word). A parser that follows these
probabilities needs a beam of #spelled(calc.max(..values(path, "rank"))) to get there.

#plate("treebank-grammars", "garden_path", width: 78)[
  A garden path under the Penn sample's grammar over words. Surprisal (Hale 2001) is how unexpected each
  word is; it also reflects how rare the word is. We chose this sentence from several of our own, most of
  which the grammar misparses altogether.
] <path>

== Dependency trees

#let las(language, model, ..more) = loss("dependencies", language + "-12k", model, "las", ..more)
#let languages = ("english", "uyghur", "welsh", "latin")
#let arc-words = languages.map(language => value(part("dependencies", language + "-12k", "train"), "words"))
#verdict("paper", "holds", "limit-on-dependencies")
#for language in languages {
  let (eager, standard) = (las(language, "arc-eager", lookahead: 1), las(language, "arc-standard"))
  require(
    value(eager, "low") < value(standard, "high") and value(standard, "low") < value(eager, "high"),
    "the aligned losses overlap in " + language,
  )
}
#let waits(model, lookahead) = {
  let wanted = (treebank: "english-12k", model: model, lookahead: lookahead, metric: "las")
  fixed(row("dependencies", "delays", ..wanted).delay, 1)
}
#require(float(waits("arc-eager", 1)) < float(waits("arc-standard", 0)), "arc-eager decides sooner")
#let forced(lookahead) = {
  fixed(score("dependencies", "english-12k", "arc-eager", "las", lookahead: lookahead).undecided, 1)
}
#require(
  row("dependencies", "readiness", treebank: "english-12k", model: "arc-eager", lookahead: 1).passed == "0",
  "the English arc-eager parser with one word had not finished training",
)
The theorem has a counterpart for dependency parsers. We built a family of _m_ sentences of which no
parser of the two usual systems gets more than one right, unless it sees the last word in time. On real
text, what counts is the word after an arc (@orders). Without lookahead, _arc-eager_ draws an arc on
seeing its later word, and _arc-standard_ one word after that at the earliest. Given that word too,
arc-eager loses about as much as arc-standard in every language. So one word is worth up to
#fixed(value(las("english", "arc-eager"), "loss") - value(las("english", "arc-eager", lookahead: 1), "loss"), 0)
points, and we find no gain in waiting for a word's own dependents. That is after a
repair, which gives each word that is left without a head another choice. Without lookahead #forced(0)% of
arc-eager's English parses need it, against #forced("inf")% with full context. By measured delay, the mean wait for an
arc in English, arc-eager with one word (#waits("arc-eager", 1) words) decides sooner than arc-standard with none (#waits("arc-standard", 0)). These runs support no conclusion about
word order.

#figure(
  ruled(
    columns: languages.len() + 1,
    align: (left, ..(center,) * languages.len()),
    ([], [English], [Uyghur (verb last)], [Welsh (verb first)], [Latin (free order)]),
    ..(("arc-eager", 0), ("arc-eager", 1), ("arc-standard", 0)).map(((model, lookahead)) => (
      model + ", lookahead " + str(lookahead),
      ..languages.map(language => estimate(las(language, model, lookahead: lookahead), "loss")),
    )),
    ..("arc-standard", "arc-eager").map(model => (
      model + ", full context",
      ..languages.map(language => fixed(score("dependencies", language + "-12k", model, "las").score, 1)),
    )),
  ),
  placement: none,
  caption: [
    Points of LAS lost against full context (three rows), and the scores that they are lost from (two rows).
    The second and third rows can draw an arc at the same word. Each parser was trained on about
    #whole(calc.round(calc.min(..arc-words), digits: -3)) words; the English one of the second row was still improving.
  ],
) <orders>
