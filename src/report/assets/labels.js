// Finds room for labels beside the points of a chart.

const SIZE = 12, HEIGHT = 14, CELL = 2;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${SIZE}px ${getComputedStyle(document.body).fontFamily}`;

const textWidth = (text) => ruler.measureText(text).width;

/** Cuts the text to a width in pixels. */
function shorten(text, width) {
  if (textWidth(text) <= width) return text;
  const characters = [...text].slice(0, width / 2);
  while (characters.length > 1 && textWidth(`${characters.join("")}…`) > width) characters.pop();
  return `${characters.join("")}…`;
}

/** Remembers which parts of a rectangle are taken. */
class Space {
  constructor(left, top, right, bottom) {
    Object.assign(this, { left, top, right, bottom, columns: Math.ceil(right / CELL) + 1 });
    this.taken = new Uint8Array(this.columns * (Math.ceil(bottom / CELL) + 1));
  }

  *rows(x, y, width, height) {
    const first = Math.max(0, Math.floor(x / CELL));
    const end = Math.min(this.columns, Math.ceil((x + width) / CELL));
    for (let row = Math.max(0, Math.floor(y / CELL)); row < (y + height) / CELL; row++) {
      yield this.taken.subarray(row * this.columns + first, row * this.columns + end);
    }
  }

  take(x, y, width, height) {
    for (const row of this.rows(x, y, width, height)) row.fill(1);
  }

  isFree(x, y, width, height) {
    if (x < this.left || y < this.top || x + width > this.right || y + height > this.bottom) {
      return false;
    }
    for (const row of this.rows(x, y, width, height)) if (row.includes(1)) return false;
    return true;
  }

  /**
   * Takes room for a label near (x, y), or returns null. The result has the middle of the text.
   * `reach` lists the distances to try; a label beyond the first has a `pointer`, where a line
   * from the point should end.
   */
  place(x, y, fullText, reach = [7]) {
    const text = shorten(fullText, 170), width = textWidth(text) + 4;
    for (const gap of reach) {
      for (const [dx, dy] of SIDES) {
        const step = dx && dy ? gap * 0.75 : gap;
        const end = [x + dx * step, y + dy * step];
        const left = end[0] + (dx - 1) * width / 2, top = end[1] + (dy - 1) * HEIGHT / 2;
        if (!this.isFree(left, top, width, HEIGHT)) continue;
        this.take(left, top, width, HEIGHT);
        const pointer = gap > reach[0] ? [[x, y], end] : null;
        return { text, x: left + width / 2, y: top + HEIGHT / 2, width, pointer };
      }
    }
    return null;
  }
}

const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

/** Draws results of Space.place in a selection of D3, and returns the texts. */
function drawLabels(parent, labels) {
  parent.append("g").selectAll("path").data(labels.filter((label) => label.pointer)).join("path")
    .attr("class", "pointer").attr("d", (label) => d3.line()(label.pointer));
  return parent.append("g").selectAll("text").data(labels).join("text").attr("class", "label")
    .attr("x", (label) => label.x).attr("y", (label) => label.y + SIZE / 3)
    .attr("text-anchor", "middle").text((label) => label.text);
}

Object.assign(termsift, { Space, drawLabels, shorten, textWidth });
