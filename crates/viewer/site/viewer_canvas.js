// Puts a viewer's painting on its canvas.

/** All viewers use it in turn, for the image of their tiles. */
const scratch = document.createElement("canvas");

/** @param {Uint8Array | Float32Array} colour */
const css = (colour) => `rgb(${colour.join(" ")})`;

/**
 * @param {CanvasPath} path
 * @param {Float32Array} places
 */
function addPolygon(path, places) {
  for (let at = 0; at < places.length; at += 2) {
    path[at ? "lineTo" : "moveTo"](places[at], places[at + 1]);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./viewer_core.js").Painting} painting It is used up.
 */
export function paint(canvas, painting) {
  const { ground, off_grid, surface, shapes, corners, tiles, columns, transform } = painting;
  painting.free();
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.fillStyle = css(off_grid);
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = css(ground);
  addPolygon(context, surface);
  context.fill();

  /** A path for each colour. @type {Record<string, Path2D>} */
  const paths = {};
  for (let at = 0; at < shapes.length; at += 3 + 2 * corners) {
    const shape = shapes.subarray(at, at + 3 + 2 * corners);
    addPolygon((paths[css(shape.subarray(0, 3))] ??= new Path2D()), shape.subarray(3));
  }
  for (const [colour, path] of Object.entries(paths)) {
    context.fillStyle = colour;
    context.fill(path);
  }

  if (tiles.length === 0) return;
  const image = new ImageData(new Uint8ClampedArray(tiles), columns);
  Object.assign(scratch, { width: image.width, height: image.height });
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  context.setTransform(new DOMMatrix([...transform]));
  // Tiles that are no whole number of pixels would come out in uneven sizes.
  context.imageSmoothingEnabled = transform.some((it) => Math.abs(it - Math.round(it)) > 0.01);
  context.drawImage(scratch, 0, 0);
}
