"""Turns a clean specimen into something like a photo of it."""

from io import BytesIO
from random import Random

import numpy as np
from PIL import Image, ImageFilter

CONDITIONS = ("tilted", "turned", "blurred", "noisy", "all four")
TABLE = "#7a6a58"


def photographed(specimen: bytes, condition: str, random: Random) -> Image.Image:
    card = Image.open(BytesIO(specimen)).convert("RGB")
    photo = Image.new("RGB", (card.width + 160, card.height + 160), TABLE)
    photo.paste(card, (random.randint(20, 140), random.randint(20, 140)))
    if condition in ("tilted", "all four"):
        tilt = random.choice((-1, 1)) * random.uniform(3, 15)
        photo = photo.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=TABLE)
    if condition in ("turned", "all four"):
        photo = photo.rotate(random.choice((90, 180, 270)), expand=True)
    if condition in ("blurred", "all four"):
        photo = photo.filter(ImageFilter.GaussianBlur(random.uniform(1.2, 2.2)))
    if condition in ("noisy", "all four"):
        pixels = np.asarray(photo)
        noise = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(12, 24), pixels.shape)
        photo = Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8))
    jpeg = BytesIO()
    photo.save(jpeg, "JPEG", quality=random.randint(55, 85))
    return Image.open(jpeg)
