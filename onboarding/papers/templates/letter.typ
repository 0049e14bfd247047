#import "page.typ": *
#show: paper.with(size: 11.5pt, margin: 25mm)

#let signed = data.signed

#masthead(data.title, aside: data.sent)
#v(8mm)
#for paragraph in data.paragraphs {
  // Sticky, so that the signature never stands on a page without any of the letter.
  block(below: 1.7em, sticky: paragraph == data.paragraphs.last(), par(leading: 0.9em, paragraph))
}

#block(breakable: false, width: 100%, above: 14mm, stroke: (top: hairline), inset: (top: 7mm), {
  data.acceptance
  if signed == none {
    signature-lines()
  } else if signed.typed == "" {
    signature-lines(signature: image(bytes(signed.drawing), height: 18mm, alt: data.blanks.first()), day: signed.day)
  } else {
    let size = if signed.typed.clusters().len() > 24 { 10pt } else { 18pt }
    signature-lines(signature: text(size: size, signed.typed), day: signed.day)
  }
})

#if signed != none {
  pagebreak()
  pdf.attach(signed.attachment, relationship: "source", mime-type: "text/plain", description: data.title)
  set text(size: 9pt)
  masthead(signed.heading)
  v(4mm)
  facts(signed.facts, columns: (35mm, 1fr))
  v(3mm)
  set text(fill: muted)
  list(spacing: 1em, ..signed.notes)
}
