// A phone's photo is slow to send, and far larger than HR needs.

const SMALL_ENOUGH = 1_500_000;
const LONGEST_SIDE = 2400;
// Anything longer for its width is a scrolling screenshot, whose text would not outlast shrinking.
const LONGEST_SHAPE = 2.5;

export async function shrink(file, maxBytes) {
  const usable = ["image/jpeg", "image/png"].includes(file.type) && file.size <= SMALL_ENOUGH;
  // A browser that draws a TIFF draws only its first page.
  const onePicture = file.type.startsWith("image/") && file.type !== "image/tiff";
  const smaller = onePicture && !usable ? await asJpeg(file).catch(() => null) : null;
  // One byte over the limit is enough for the server to refuse it, in its own words and at once.
  return smaller ?? inMemory(file.slice(0, maxBytes + 1));
}

// Safari may send an empty body for a file that is still on the disk.
const inMemory = (file) => file.arrayBuffer().then((bytes) => new Blob([bytes]), () => file);

// An <img> is drawn upright by its EXIF orientation in every browser. The copy has no EXIF, and so no location.
async function asJpeg(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
    const sides = [image.naturalWidth, image.naturalHeight];
    if (Math.max(...sides) > LONGEST_SHAPE * Math.min(...sides)) return null;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(...sides));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.naturalWidth * scale);
    canvas.height = Math.round(image.naturalHeight * scale);
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.88));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
