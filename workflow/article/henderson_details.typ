#import "style.typ": *
#import "tables.typ": *

#let parsers(id) = difference("dependencies", id, "english-small")

= The experiments on Henderson's claims <experiments>

#verdict("extended", "holds", "transformers-generalise-to-depths", "transformers-generalise-to-lengths")
#verdict("extended", "inconclusive", "transformers-generalise-to-roles")
#verdict("extended", "fails", "transformers-outgeneralise-bilstms")
#let held-out(data, model) = value(score("extended", data, model, "labelled_f1"), "score")
#for data in ("deeper", "longer") {
  require(held-out(data, "lstm") > held-out(data, "transformer-relative"), "the BiLSTM is ahead")
}
*A vector for each word helps, with or without attention.* On the toy grammar we kept some kinds of
sentence out of training (@systematicity). A Transformer beats a single vector by
#difference("extended", "transformers-generalise-to-depths", "deeper") points of F1 on deeper trees, and
by #difference("extended", "transformers-generalise-to-lengths", "longer") on longer sentences. Part of that is a better fit, since it leads by
#difference("extended", "transformers-generalise-to-depths", "ordinary") where nothing is held out. For words
in new roles its lead is not surely larger than that. A bidirectional LSTM, which also
has a vector for each word, does better still on the deeper and longer ones; Henderson does not claim
otherwise.

#plate("extended", "systematicity")[
  Parsing kinds of tree that were never seen in training, on the toy grammar. Bars are intervals.
  “Deeper” counts nodes, and “longer” words. The single vector is an encoder that must hold the whole sentence in one state.
] <systematicity>

#verdict("extended", "holds", "structure-beats-flat-recurrence", "relations-help-attention")
#verdict("extended", "holds", "structure-beats-attention-alone")
#verdict("extended", "inconclusive", "recurrence-beats-feed-forward", "attention-helps-sequences")
#verdict("treebanks", "inconclusive", "relations-help-attention")
#verdict("treebanks", "fails", "structure-beats-flat-recurrence")
#verdict("treebanks", "holds", "recurrence-beats-feed-forward")
#let weights(model) = value(score("treebanks", "english-short", model, "labelled_f1"), "weights")
#require(weights("structural") > weights("feed-forward"), "the recurrent parser has more weights")
#verdict("treebanks", "holds", "trained-pairs-hold-relations", "pretrained-pairs-hold-relations")
*The evidence for built-in structure is mixed.* On the toy grammar, a parser whose memory follows the
tree beats one whose memory follows the order of its actions, and attention does better when it is told
the relations in the partial tree. On short sentences of the Penn sample the second comparison is inconclusive, and the first fails, also with twice the training:
the lead is #difference("treebanks", "structure-beats-flat-recurrence", "english-short") points. That parser has a second table of words, which may be a burden on so few trees. A recurrent
parser beats a feed-forward one there, by
#difference("treebanks", "recurrence-beats-feed-forward", "english-short") points, but it also has more weights. On the
toy grammar, where the weights are matched, it is not surely better. There a parser with a stack does beat a sequence model with attention, but our seeds differ too much to show that
attention helps the sequence model. As he expects, how far apart two words are in the tree can be read from their two vectors in a
trained Transformer.

#verdict("dependencies", "fails", "generative-beats-feed-forward", "generative-beats-discriminative")
#verdict(
  "dependencies", "inconclusive",
  "linked-states-beat-feed-forward", "stack-lstm-beats-feed-forward", "arcs-help-attention",
)
#verdict(
  "dependencies", "holds", "pretraining-helps", "composition-helps", "global-beats-local",
  "network-improves-n-grams", "recursive-network-improves-parses", "graph-convolution-beats-more-data",
)
#let published = rows("dependencies", "published_parsers")
#let orderings = for higher in published {
  published.filter(lower => lower.data == higher.data and value(higher, "las") > value(lower, "las")).map(lower => {
    let pair = row("dependencies", "paired_differences", higher_model: higher.model, lower_model: lower.model)
    row("dependencies", "claims", id: pair.claim)
  })
}
#let with(status) = orderings.filter(claim => claim.status == status)
#let (first, again) = ("paired_differences", "retrials").map(name => {
  row("dependencies", name, claim: "generative-beats-feed-forward")
})
#let feed-forward(readout) = {
  value(score("dependencies", "english-small", "chen-manning", "las", readout: readout), "score")
}
#require(2 * with("holds").len() > orderings.len(), "most of his orderings hold")
#require(with("fails").len() == 2, "only the generative parser's orderings fail")
#require(value(again, "higher") < value(first, "higher"), "longer training harms the generative parser")
*Most orderings of his dependency parsers hold, but not those of the generative one.* We built a small
parser after each one in his table, and trained them all on the same
#whole(part("dependencies", "english-small", "train").words) words of English (@parsers). His table orders
#orderings.len() pairs of parsers on the same data. Of these, #spelled(with("holds").len()) hold and
#spelled(with("inconclusive").len()) are inconclusive. We count #spelled(orderings.filter(claim => claim.paper == "ours").len())
as our questions and not his claims, because our BERT is frozen and our BiLSTM parser has another transition system.
Over a greedy feed-forward parser, global normalisation gains #parsers("global-beats-local") points of LAS, linked states
#parsers("linked-states-beat-feed-forward"), and stack LSTMs #parsers("stack-lstm-beats-feed-forward"). As in his table, the first two
also have a beam, which alone gives the feed-forward parser #fixed(feed-forward("beam 4") - feed-forward("default"), 1) points. Composing subtrees
gains #parsers("composition-helps"), telling attention the arcs #parsers("arcs-help-attention"), and pretraining
#parsers("pretraining-helps"). The two that fail put the generative parser above the feed-forward and the
discriminative one. Its score less the first one's is #estimate(first, "difference"), and with twice the training
#estimate(again, "difference"). Longer training lowers its own score, so it may just need more trees than we gave it.

Two other systems that he cites beat their baselines, as he reports: a neural language model mixed with
_n_-grams, and a recursive network that reranks parses. Our graph convolution is no test of the one that
he cites, since it predicts the very relations that its parser was trained on. With equal data it leads by
#evidence("dependencies", "graph-convolution-beats-more-data", "= (\\S+) ") points.

#plate("dependencies", "parser_orderings", width: 80)[
  The orderings of Henderson's table, with his better parser first. Each bar is the paired lead of our
  small version of it. The published leads are on other data, with far more training trees.
] <parsers>
