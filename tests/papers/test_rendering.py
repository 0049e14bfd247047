import weakref

import pypdfium2
from PIL import Image

from onboarding.files.rendering import as_pdf


def test_a_long_pdf_is_put_together_in_order_without_holding_its_pages():
    made, held = [], []

    def pages():
        for number in range(1, 11):
            held.append(sum(page() is not None for page in made))
            page = Image.new("RGB", (170 * number, 170), "white")
            made.append(weakref.ref(page))
            yield page

    pdf = pypdfium2.PdfDocument(as_pdf(pages()))

    assert [page.get_width() for page in pdf] == [72 * number for number in range(1, 11)]
    assert max(held) <= 1
