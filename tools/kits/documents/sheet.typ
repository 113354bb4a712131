// The layout behind `pdf.Sheet`. Every value is a string, which typst sets and never evaluates.
#let sheet = json(bytes(sys.inputs.sheet))
#let ink = rgb("#1f3a5f")
#let quiet(body) = text(fill: luma(90), body)
// A code or an address with no spaces may break anywhere, rather than run off the page.
#show regex("[!-~]{32,}"): word => word.text.clusters().join(sym.zws)

#set document(title: sheet.title + " " + sheet.number, author: sheet.letterhead.name)
#set text(
  font: ("Noto Sans KR", "Noto Sans Thai", "Noto Sans SC", "Noto Sans TC", "Noto Sans JP"),
  size: 9.5pt,
  lang: sheet.language,
)
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 20mm, bottom: 22mm),
  footer: context text(8pt, quiet[
    #sheet.title #sheet.number #h(1fr) #counter(page).display("1 / 1", both: true)
  ]),
)

#let pairs(facts) = grid(
  columns: (auto, 1fr),
  column-gutter: 12pt,
  row-gutter: 8pt,
  ..facts.map(fact => (quiet(fact.label), fact.value)).flatten(),
)

#grid(
  columns: (3fr, 2fr),
  column-gutter: 16pt,
  align: (left, right),
  [
    #text(14pt, weight: "bold", fill: ink, sheet.letterhead.name)
    #for line in sheet.letterhead.lines [\ #text(8.5pt, quiet(line))]
  ],
  [#text(18pt, weight: "bold", fill: ink, sheet.title) \ #text(11pt, sheet.number)],
)
#line(length: 100%, stroke: 1pt + ink)
#v(6pt)

#grid(
  columns: (1fr, 1fr),
  column-gutter: 24pt,
  for party in sheet.parties {
    block(below: 16pt)[
      #quiet(party.label) \
      #text(11pt, weight: "bold", party.name)
      #for line in party.lines [\ #line]
    ]
  },
  pairs(sheet.facts),
)
#v(12pt)

#if sheet.table != none {
  let count = sheet.table.columns.len()
  let is-text(column) = column < sheet.text_columns
  table(
    columns: range(count).map(column => if is-text(column) { 1fr } else { auto }),
    align: (column, _) => if is-text(column) { left } else { right },
    inset: (x: 6pt, y: 7pt),
    stroke: (_, _) => (bottom: 0.4pt + luma(200)),
    fill: (_, row) => if row == 0 { rgb("#e9eef5") },
    table.header(..sheet.table.columns.map(name => text(weight: "bold", name))),
    ..sheet.table.rows.flatten().map(cell => table.cell(breakable: false, cell)),
  )
}

#align(right, block(breakable: false, grid(
  columns: 2,
  inset: (x: 6pt, y: 5pt),
  ..for (index, fact) in sheet.totals.enumerate() {
    let weight = if index + 1 == sheet.totals.len() { "bold" } else { "regular" }
    (text(weight: weight, fact.label), text(weight: weight, fact.value))
  },
)))

#if sheet.notes != "" { block(above: 16pt, sheet.notes) }

#if sheet.bank != () {
  block(above: 20pt, width: 100%, inset: 10pt, fill: luma(245), breakable: false, pairs(sheet.bank))
}

#if sheet.signatures != () {
  align(right, block(breakable: false, inset: (top: 44pt), grid(
    columns: (60mm,) * sheet.signatures.len(),
    column-gutter: 24pt,
    inset: (top: 5pt),
    stroke: (top: 0.4pt),
    ..sheet.signatures.map(quiet),
  )))
}
