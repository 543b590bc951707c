#import "style.typ": *
#import "tables.typ": *

= What limited context costs in real language <cost>

“No lookahead” does not mean the same in every system. A _top-down_ parser names a phrase at its first word, an
_in-order_ parser @liu2017 after its first child, and a _shift-reduce_ parser after its last. _Attach-juxtapose_ @yang2020
builds trees nearly as in-order does, but names the phrase above a word together with that word. _Tetra-tagging_
@kitaev2020 is the left-corner parser of psycholinguistics. So we also measure a parser's _delay_: how many words it
reads after a phrase or an arc is complete, before it settles on it.

== What it must cost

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
A treebank's own ceiling is no use. After a few words nearly every sentence is unique, so a parser could learn the
rest by heart: without lookahead, the ceiling of distance parsers on the Penn sample is
#fixed(100 * value(own, "ceiling"), 1)%. We therefore take the grammar that can be counted from each treebank, over parts of
speech. For exact match we keep sentences of up to #tags("english-tags", "distance").max_words words (@systems).

Without lookahead, the best in-order parser gets #range("in-order") of the English and the Japanese grammar's
sentences right, and the best top-down parser #range("top-down"). Most of that gap is a matter of when a label is due:
attach-juxtapose, which differs from in-order in little else, reaches #range("attach-juxtapose"). Tetra-tagging is lowest, at
#range("tetra"). Distance parsers reach #range("distance"), but at an easier task, since they need no labels.

#plate("treebank-grammars", "system_ceilings", width: 80)[
  The best exact match of each system on the two treebanks' grammars, as a filled marker in its interval. Hollow
  markers are small trained parsers. One lookahead is not the same wait in every system, and distances need no labels.
] <systems>

#let best(language, lookahead) = row("treebank-grammars", "best_f1", grammar: language + "-tags", lookahead: lookahead)
#let must-lose(language) = {
  let points = ("loss", "loss_lower", "loss_upper").map(key => (key, 100 * value(best(language, 0), key)))
  estimate(points.to-dict(), "loss", low: "loss_lower", high: "loss_upper")
}
#let shortfalls = values(rows("treebank-grammars", "f1_shortfalls", lookahead: 0), "shortfall")
#let gated = rows("treebank-grammars", "readiness")
#verdict("treebank-grammars", "holds", "trained-under-f1-ceiling")
#require(2 * gated.filter(row => row.passed == "0").len() > gated.len(), "most of those parsers are undertrained")
#let length(name) = {
  let counts = part("treebank-grammars", "english-drawn", name)
  fixed(value(counts, "words") / value(counts, "sentences"), 0)
}
F1 has a ceiling too, for sentences of any length (@f1). These grammars are so ambiguous that even with full context the best labelled F1 is
#bounds(best("english", "inf")) in English and #bounds(best("japanese", "inf")) in Japanese. Without lookahead the best parser loses another
#must-lose("english") and #must-lose("japanese") points. That is the part of a shortfall that no network can avoid. Our small parsers of these
languages are #fixed(calc.min(..shortfalls), 0) to #fixed(calc.max(..shortfalls), 0) points short of the best with full context, so most of their shortfall is
their own. Most of them fail our test of training, and they learn from shorter sentences than they are tested on (in English, #length("train") words on average against
#length("test")). A weak parser can lose less against itself than the best one does, since it makes little use of full context either.

#plate("treebank-grammars", "f1_ceiling", width: 76)[
  The ceiling on labelled F1 of the two grammars (grey), and small parsers that learnt from their samples. Below: what each loses against
  itself with full context. Bars and bands are intervals, and hollow markers are undertrained parsers.
] <f1>

#include "measured_cost.typ"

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
  caption: [
    Points of LAS lost against full context (three rows), and the scores that they are lost from (two rows).
    A negative loss means that the limited network was the better one. The second and third rows can draw an arc at the same word. Each parser was trained on about
    #whole(calc.round(calc.min(..arc-words), digits: -3)) words; the English one of the second row was still improving.
    #source("dependencies", "context_costs", ("context_costs", "treebank_scores"))
  ],
) <orders>
