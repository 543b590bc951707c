#import "style.typ": *
#import "tables.typ": *

#let slips = rows("paper", "claims", paper: "li-risteski-2021", status: "holds-with-repair")
#let tally = "(\\d[\\d,]* of \\d[\\d,]*)"

= What replicated

#verdict("paper", "holds", "theorem-1", "theorem-2", "theorem-3", "theorem-4", "theorem-5")
*All the theorems hold.* With full context, distances rebuild
#evidence("paper", "theorem-1", "rebuild " + tally) binary trees of up to
#evidence("paper", "theorem-1", "to (\\d+) words") words (Theorem 1), and the ON-LSTM's gates can
express them too (Theorem 3). With too little lookahead, the best distance parser gets exactly one
sentence in _m_ right, in #evidence("paper", "theorem-2", tally + " settings") settings (Theorem 2).
The same is true of a left-to-right ON-LSTM (Theorem 4), and of transition parsers (Theorem 5). The last
theorem needs one reading made explicit: a parser takes in a word by shifting it. One that could put off
all its decisions until the end would escape the bound.#verdict("paper", "holds", "s1-waiting-parser")

#let repaired = ("s6-proof-index", "table-1", "s2-bounded-left", "s4-quantifiers", "s10-any-pcfg")
#require(slips.map(slip => slip.id).sorted() == repaired.sorted(), "just these slips need a repair")
#require(
  rows("paper", "claims", paper: "li-risteski-2021").all(claim => claim.status.starts-with("holds")),
  "nothing in the paper fails",
)
Around the theorems we found #spelled(slips.len()) small slips, each with a simple repair. An index
in one proof is off by one. A worked example lacks some closing actions. The informal statements
promise one grammar that defeats every lookahead, where the formal ones rightly choose the grammar
after the lookahead. A bound on the context to the _left_ limits a transition parser only if it also
reads from the right. And converting a grammar to binary rules can change its most likely parse, so it
is the parse that should be made binary.

#let met(preset, id, model) = evidence(preset, id, model + " meets it in " + tally)
#let on-g(model) = met("paper", "trained-meets-ceiling", model)
#let runs = rows("paper", "trained_vs_ceiling", readout: "default").filter(run => value(run, "ceiling") < 1)
#verdict("paper", "holds", "trained-under-ceiling")
#require(runs.all(run => float(run.exact_match) <= float(run.ceiling)), "no run passes its ceiling")
#verdict("paper", "holds", "trained-meets-ceiling")
*Trained networks meet the bound.* A theorem of this kind would say little if networks fell far short
of it for other reasons. They do not (@headline). When they are trained on the grammar's trees, the
ON-LSTM scores exactly its ceiling in #on-g("onlstm") runs, a transition parser in #on-g("transition"),
and PRPN in #on-g("prpn"). The ceiling is a staircase: once the last word comes into view in time, each further word of lookahead
buys one more sentence. In replicating the paper we trained #whole(runs.len()) networks whose ceiling is below 1, and none is above it. A Transformer that
reads from left to right is held to the same bound, and one that sees the whole sentence is
not.#verdict("extended", "holds", "transformer-shares-the-ceiling")

#plate("paper", "headline", width: 84)[
  Trained parsers lie on the ceiling. Each marker is one network, and the grey area is out of reach.
  Rows: the ON-LSTM, a transition parser and PRPN. Hollow markers are models trained on words alone,
  which on this grammar say nothing about the trees. The parts that the paper leaves open branch to the right.
] <headline>

= What did not

Li and Risteski set training aside, so these results count against our runs and not against their
paper.

#verdict("paper", "fails", "balanced-meets-ceiling")
#verdict("extended", "fails", "hinge-meets-ceiling")
*Ordinary training can miss the ceiling.* The paper does not say how the long phrases of its grammar
branch inside. If they are balanced, the ON-LSTM meets its ceiling in only
#met("paper", "balanced-meets-ceiling", "onlstm") runs, and in
#evidence("paper", "balanced-meets-ceiling", "is 0 in (\\d+) of") it gets no sentence right. Training for
likelihood favours the most popular choice at each step, and those choices together can make a tree
that is right for no sentence. A loss that aims at whole trees meets the ceiling in
#evidence("paper", "balanced-meets-ceiling", tally + " runs \\(annealed") runs. The ranking loss that
was published for training distance parsers on trees also falls short, even when the phrases branch to the right.

= Parsing without trees

#let found(model) = row("unsupervised", "unsupervised_summary", model: model, sentences: "all")
#let f1(model) = estimate(found(model), "sentence_f1")
#let mean(model) = value(found(model), "sentence_f1")
#let theirs(model) = found(model).published_f1
#for model in ("prpn", "neural-pcfg") {
  require(mean(model) >= float(theirs(model)), model + " reaches its published mean")
}
#require(mean("compound-pcfg") < float(theirs("compound-pcfg")), "the compound PCFG falls short")
#require(mean("onlstm") < float(theirs("onlstm")), "the ON-LSTM falls short")
#verdict(
  "unsupervised", "inconclusive",
  ..("onlstm", "prpn", "neural-pcfg", "compound-pcfg").map(model => model + "-reaches-published-mean"),
  "onlstm-beats-right-branching", "order-beats-shuffled-sentences", "order-beats-shuffled-blocks",
  "builder-helps-onlstm", "gates-beat-lstm-layer-3", "onlstm-beats-its-controls",
)
#verdict("unsupervised", "holds", "gates-beat-lstm-layer-1", "gates-beat-lstm-layer-2", "builder-helps-lstm-layer-3")
#let gain(id) = difference("unsupervised", id, "penn-sample")
#verdict("unsupervised", "holds", "student-keeps-the-lead", "learning-outweighs-context")
*Two of four models are level with their published means.* We train on the Penn Treebank's text, without the sentences of its
sample, and score unlabelled F1 on the sample's section 01, at all lengths (@unsupervised). Perplexity
chooses weights and restarts; a pilot of the settings saw the test trees too. Right branching gets
#fixed(mean("right-branching"), 1) there, and #theirs("right-branching") on the usual test set. Our runs are far smaller
than the published ones, with about one pass over the text. The neural PCFG (Kim et al. 2019) gets
#f1("neural-pcfg"), where #theirs("neural-pcfg") was published, and PRPN #f1("prpn") against
#theirs("prpn"). The compound PCFG gets #f1("compound-pcfg") against #theirs("compound-pcfg"). Seeds differ so much
that none of these three comparisons is conclusive, and PRPN had not finished improving.

*Our ON-LSTM falls short.* With its authors' layer and builder it gets #f1("onlstm") against
#theirs("onlstm"), and is not surely ahead of right branching. It has a tenth of their weights, and its trees
depend much on the seed. The text's order gains #gain("order-beats-shuffled-sentences") points over shuffled
sentences, which is no sure gain. The ordered gates matter in layer 2, where they lead a plain LSTM by
#gain("gates-beat-lstm-layer-2"), but the lead over that LSTM's layer 3 is only #gain("gates-beat-lstm-layer-3").
The authors' builder leans to the right: it adds #gain("builder-helps-lstm-layer-3") points
to that layer, and #gain("builder-helps-onlstm") to the ON-LSTM. On the toy grammar it is not surely better than its controls. Some pilots passed the published mean, so
the shortfall counts against our training and not against their result.

#plate("unsupervised", "unsupervised", width: 80)[
  Our unsupervised scores beside the published ones, which are on another test set.
] <unsupervised>

#let taught(parser, lookahead) = {
  row("unsupervised", "taught_parsers", parser: parser, lookahead: lookahead)
}
#let student(trees, lookahead) = estimate(taught("student-of-" + trees, lookahead), "sentence_f1")
#require(
  value(taught("student-of-pcfg", 0), "low") > mean("onlstm"),
  "the student without lookahead is ahead of the ON-LSTM",
)
*What it lacks is mostly learning, and not context.* We teach one distance parser the trees of the PCFG with the least
perplexity, which itself gets #fixed(taught("teacher", "inf").sentence_f1, 1). Without lookahead this student sees
just what the ON-LSTM sees, and gets #student("pcfg", 0). With full context it gets
#student("pcfg", "inf"). Taught gold trees, it gets #student("gold", 0) and #student("gold", "inf").
