// The opening picture: what each kind of parser sees at one word.

#import "style.typ": blue, faint, grey, red

#let words = ("I", "drink", "coffee", "with", "my", "old", "friends")
#let current = 3

#let word(index, is-seen, is-marked) = box(
  inset: (x: 0.45em, y: 0.42em),
  radius: 2pt,
  fill: if is-seen { blue.lighten(80%) } else { faint },
  stroke: if is-marked { 1.1pt + red },
  text(fill: if is-seen { black } else { luma(160) }, emph(words.at(index))),
)

#let view(first, last, marks: true, histories: ()) = stack(
  spacing: 0.4em,
  stack(
    dir: ltr,
    spacing: 0.3em,
    ..range(words.len()).map(i => word(i, first <= i and i <= last, marks and i == current)),
  ),
  ..histories.map(history => text(size: 8pt, fill: blue, history)),
)

#let kind(name, example) = [*#name* \ #text(size: 8pt, fill: grey, example)]
#let (closed, open) = ("(S I (VP (VP drink coffee", "(S I (VP drink (NP coffee")

#let seeing = {
  set text(size: 9pt)
  set par(justify: false, leading: 0.45em)
  table(
    columns: (auto, auto, 1fr),
    align: left + horizon,
    inset: (x: 0.6em, y: 0.5em),
    stroke: (_, row) => (bottom: if row == 0 { 0.5pt } else { 0.4pt + faint.darken(10%) }),
    [Parser], [What it sees], [What it decides],
    kind[Distances on a window][as in PRPN],
    view(current - 1, current),
    [How strong is the break between _coffee_ and _with_?],
    kind[Distances, left to right][as in the ON-LSTM],
    view(0, current),
    [The same, knowing every earlier word.],
    kind[Transitions][as in the RNNG],
    view(0, current, histories: (open,)),
    [Which brackets close and open before _with_? The answer is final.],
    kind[Transitions with lookahead][here of one word],
    view(0, current + 1, histories: (open,)),
    [The same, knowing one later word.],
    kind[Transitions with a beam][here of two],
    view(0, current, histories: (open, closed)),
    [Which two analyses to keep alive. It chooses between them at the end.],
    kind[Chart][as for a PCFG],
    view(0, words.len(), marks: false),
    [The whole tree, after the last word.],
  )
}
