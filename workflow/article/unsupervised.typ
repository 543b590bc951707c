#import "style.typ": *
#import "tables.typ": *

= Parsing without trees <without-trees>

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
*None of four models surely differs from its published mean, though two fall below it.* We train on the Penn Treebank's text, without the sentences of its
sample, and score unlabelled F1 on the sample's section 01, at all lengths (@unsupervised). Perplexity
chooses weights and restarts; a pilot of the settings saw the test trees too. Right branching gets
#fixed(mean("right-branching"), 1) there, and #theirs("right-branching") on the usual test set. Our runs are far smaller
than the published ones, with about one pass over the text. The neural PCFG @kim2019 gets
#f1("neural-pcfg"), where #theirs("neural-pcfg") was published, and PRPN #f1("prpn") against
#theirs("prpn"). The compound PCFG gets #f1("compound-pcfg") against #theirs("compound-pcfg"). Seeds differ so much
that none of these three comparisons is conclusive, and PRPN had not finished improving.

*Our ON-LSTM falls short.* With its authors' layer and builder it gets #f1("onlstm") against
#theirs("onlstm"), and is not surely ahead of right branching. It has a tenth of their weights, and its trees
depend much on the seed. The text's order gains #gain("order-beats-shuffled-sentences") points over shuffled
sentences, which is no sure gain. The ordered gates matter in layer 2, where they lead a plain LSTM by
#gain("gates-beat-lstm-layer-2"), but the lead over that LSTM's layer 3 is only #gain("gates-beat-lstm-layer-3").
The authors' builder leans to the right: it adds #gain("builder-helps-lstm-layer-3") points
to that layer, and #gain("builder-helps-onlstm") to the ON-LSTM. On the toy grammar, too, the ON-LSTM's usual layer is not surely better than the controls. Some pilots passed the published mean, so
the shortfall counts against our training and not against their result.

#plate("unsupervised", "unsupervised", width: 80)[
  Unlabelled F1 of models that never saw a tree, beside the published scores, which are on another test set.
  The line is right branching. Two rows train the ON-LSTM on the text in another order. No parser of binary trees can pass the best binary tree.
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
