#import "page.typ": *
#show: paper.with(size: 11pt, numbered: false)

#for card in data.cards {
  pagebreak(weak: true)
  masthead(data.title, aside: card.reference)
  v(2mm)
  facts(card.filled)
  if data.blanks != () {
    heading(level: 2, data.blanks_heading)
    // The blanks share the rest of the page.
    block(height: 1fr, facts(data.blanks.map(label => (label, none)), rows: (1fr,)))
  }
}
