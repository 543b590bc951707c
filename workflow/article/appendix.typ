#import "style.typ": *
#import "tables.typ": *

#let colours = (holds: green, holds-with-repair: amber, fails: red, inconclusive: grey)
#let sources = (
  li-risteski-2021: "Li & Risteski (2021)",
  henderson-2020: "Henderson (2020)",
  ours: "Our own questions",
)

// claims.csv writes d_k, d_(m+1) and [0, 1]^D as plain text.
#let with-indices(claim) = {
  show regex("_(\\w|\\(.+?\\))"): it => sub(typographic: false, it.text.slice(1).trim("(").trim(")"))
  show regex("\\^\\w"): it => super(typographic: false, it.text.slice(1))
  claim.replace("L'", "L′")
}

#let entries(paper) = for preset in presets {
  let claims = rows(preset, "claims").filter(claim => claim.paper == paper)
  if claims != () {
    let heading = table.cell(colspan: 3, fill: faint, [*#sources.at(paper)*, in results/#preset])
    (table.header(level: 2, heading),)
  }
  for claim in claims {
    let section = claim.section.replace(regex("^\\d"), match => "section " + match.text)
    let source = if section != "" { text(fill: grey, " [" + section + "]") }
    let status = text(fill: colours.at(claim.status), claim.status.replace("-", " "))
    let was-not-run = claim.evidence.starts-with("This config has no")
    (claim.id, [#with-indices(claim.claim)#source], if was-not-run { text(fill: grey)[not run] } else { status })
  }
}

#require(every-claim.all(claim => claim.paper in sources), "the appendix has every claim")

= Every claim <claims>

Each row is one check. Under its name, the file `claims.csv` in the folder shown has its evidence and its
control. Theorems, figures and tables are those of the original papers, and S1 to S17 refer to the repository's list of slips and remarks. A claim that is tested
on several kinds of data has a row for each: `extended` uses our grammars, and `treebanks` and
`dependencies` real text.

#ruled(
  columns: (14.5em, 1fr, auto),
  size: 7.6pt,
  ([Name], [Claim], [Verdict]),
  ..sources.keys().map(entries),
)
