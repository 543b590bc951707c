#import "style.typ": *
#import "tables.typ": *

#let slips = rows("paper", "claims", paper: "li-risteski-2021", status: "holds-with-repair")
#let tally = "(\\d[\\d,]* of \\d[\\d,]*)"

= The theorems hold <theorems>

#verdict("paper", "holds", "theorem-1", "theorem-2", "theorem-3", "theorem-4", "theorem-5")
With full context, distances rebuild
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
of it for other reasons. They do not (@headline). When they are trained on the grammar's trees, with its long phrases branching to the right, the
ON-LSTM scores exactly its ceiling in #on-g("onlstm") runs, a transition parser in #on-g("transition"),
and PRPN in #on-g("prpn"). The ceiling is a staircase: once the last word comes into view in time, each further word of lookahead
buys one more sentence. In replicating the paper we trained #whole(runs.len()) networks whose ceiling is below 1, and none is above it. A Transformer that
reads from left to right is held to the same bound, and one that sees the whole sentence is
not.#verdict("extended", "holds", "transformer-shares-the-ceiling")

#plate("paper", "headline", width: 72)[
  Trained parsers lie on the ceiling. Each marker is one network, and the grey area is out of reach.
  Rows: the ON-LSTM, a transition parser and PRPN. Hollow markers are models trained on words alone,
  which on this grammar say nothing about the trees. The parts that the paper leaves open branch to the right.
] <headline>

#verdict("paper", "fails", "balanced-meets-ceiling")
#verdict("extended", "fails", "hinge-meets-ceiling")
*Ordinary training can miss the ceiling.* Li and Risteski set training aside, so this counts against our runs only. The paper does not say how the long phrases of its grammar
branch inside. If they are balanced, the ON-LSTM meets its ceiling in only
#met("paper", "balanced-meets-ceiling", "onlstm") runs, and in
#evidence("paper", "balanced-meets-ceiling", "is 0 in (\\d+) of") it gets no sentence right. Training for
likelihood favours the most popular choice at each step, and those choices together can make a tree
that is right for no sentence. A loss that aims at whole trees meets the ceiling in
#evidence("paper", "balanced-meets-ceiling", tally + " runs \\(annealed") runs. The ranking loss that
was published for training distance parsers on trees also falls short, even when the phrases branch to the right.

#let largest = calc.max(..values(rows("paper", "ceilings_of_f1"), "m"))
#let f1(branching) = row("paper", "ceilings_of_f1", m: int(largest), branching: branching)
#verdict("paper", "holds", "f1-ceiling", "beam-width", "every-parser-kind")
*F1 falls too, and no fixed beam escapes.* The theorems are about wholly right trees, but parsers are usually judged by F1. On #G(f1("right").m, f1("right").gap), where the best exact match is #f1("right").ceiling_exact,
the best unlabelled F1 of a distance parser is #fixed(f1("right").f1, 2) if the phrases branch to the right, and
#fixed(f1("balanced").f1, 2) if they are balanced.

#let spans(readout) = row(
  "extended", "trained_summary", grammar: "g8", model: "spans", readout: readout,
  lookahead: if readout == "viterbi" { "inf" } else { 0 },
)
#let g8 = row("extended", "grammars", grammar: "g8")
#let right(readout) = spelled(calc.round(value(spans(readout), "exact_match") * value(g8, "m")))
#verdict("extended", "holds", "trained-readout-escapes")
#let local = rows("extended", "trained_summary", grammar: "g8", model: "discriminative")
#require(local.len() > 1 and values(local, "exact_match").dedup().len() == 1, "a beam does not help the local parser")
#require(value(spans("viterbi"), "lowest") == 1, "a chart gets every sentence right")
A parser may also keep several analyses alive, in a _beam_. On this grammar a beam of _b_ analyses
raises the ceiling to _b_ sentences in _m_, so no fixed beam escapes the theorem. What hurts is
committing early, and not reading from left to right. We trained a network that reads from left to
right on #G(g8.m, g8.gap). Of the #spelled(g8.m) sentences it gets #right("default") right if it commits
at each word, #right("beam 2") with a beam of two, and #right("beam 4") with a beam of four. If a chart
chooses the tree at the end, from the very same network's scores, it gets all #right("viterbi").
Not every network can use a beam. One that gives probabilities only to its next action gains nothing, since the last word cannot lower the score of an earlier choice.
