#import "page.typ": *
#show: paper

#let across = 3
#let padding = 5.5pt

#let answer(item) = {
  let tick-boxes = item.options.map(option => box("□ " + option)).join("　")
  // An empty answer keeps a line's room, to write on.
  stack(spacing: 5pt, caption(item.label), if tick-boxes != none { tick-boxes } else { item.value + hide("|") })
}

// Answers side by side, each as wide as it needs. The last of a row takes what is left.
#let answers(items) = layout(size => {
  let rows = ()
  for item in items {
    let needed = calc.ceil((measure(answer(item)).width + 2 * padding) / (size.width / across))
    let cell = (body: answer(item), span: calc.min(needed, across))
    if rows == () or rows.last().map(cell => cell.span).sum() + cell.span > across { rows.push(()) }
    rows.last().push(cell)
  }
  let cells = for row in rows {
    row.last().span += across - row.map(cell => cell.span).sum()
    row.map(cell => table.cell(colspan: cell.span, breakable: false, cell.body))
  }
  table(columns: (1fr,) * across, inset: padding, ..cells)
})

// Spare width is shared by what each column holds. Where there is too little, the long columns wrap first.
#let listing(item) = layout(size => {
  let needs = item.columns.enumerate().map(((index, label)) => {
    let cells = (caption(label), ..item.rows.map(row => row.at(index)))
    calc.max(..cells.map(cell => measure(cell).width)) + 2 * padding
  })
  let widths = needs.map(need => if needs.sum() > size.width { auto } else { need.pt() * 1fr })
  let title = if item.label != "" { (table.cell(colspan: widths.len(), caption(item.label)),) }
  table(
    columns: widths,
    inset: padding,
    table.header(..title, ..item.columns.map(label => table.cell(fill: tint, caption(label)))),
    ..item.rows.flatten().map(value => table.cell(breakable: false, value + hide("|"))),
  )
})

#let section(group) = {
  heading(level: 2, group.label)
  set block(spacing: 0pt)
  let run = ()
  for item in group.items {
    if "rows" not in item {
      run.push(item)
      continue
    }
    if run != () { answers(run) }
    run = ()
    if item.columns != () { listing(item) }
  }
  if run != () { answers(run) }
}

#masthead(data.title)
#grid(
  columns: data.invitation.len(),
  column-gutter: 6mm,
  ..data.invitation.map(((label, value)) => stack(spacing: 6pt, caption(label), value)),
)
#v(2mm)

#let closing = block(breakable: false, above: 8pt, {
  if data.note != "" { caption(data.note) }
  signature-lines(height: 12mm)
})

// A group stays on one page unless it is long, and the signature stays with the last group.
#for group in data.groups {
  let body = section(group) + if group == data.groups.last() { closing }
  layout(size => block(breakable: measure(body, width: size.width).height > 90mm, inset: (top: 2pt), body))
}
