// Draws the patches, lines, dots and labels of a figure as SVG, as src/app/ui/draw_overlay.cpp does in the window.
/** @import {Overlay, Place} from './view.js' */
import {nothing, svg} from 'lit-html';

/**
 * Text needs more contrast than a line, so its colour is mixed with white.
 * @param {string} color
 */
export function readable(color) {
  return `rgb(${[1, 3, 5].map(k => Math.round(64 + 0.75 * parseInt(color.slice(k, k + 2), 16)))})`;
}

/**
 * @param {Overlay['lines'][number]} line
 * @param {(point: Place) => Place} place
 */
function arrowOrLine({from, to, color, width, isArrow}, place) {
  const [[x1, y1], [x2, y2]] = [place(from), place(to)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const size = isArrow && length > 0 ? Math.min((5 + 2.5 * width) / length, 1) : 0;
  const [dx, dy] = [size * (x2 - x1), size * (y2 - y1)];
  const head = [x2, y2, x2 - dx - 0.45 * dy, y2 - dy + 0.45 * dx, x2 - dx + 0.45 * dy, y2 - dy - 0.45 * dx];
  return svg`<line x1=${x1} y1=${y1} x2=${x2 - 0.8 * dx} y2=${y2 - 0.8 * dy} stroke=${color} stroke-width=${width} />
    ${size > 0 ? svg`<polygon points=${head.join(' ')} fill=${color} />` : nothing}`;
}

/**
 * @param {Overlay} overlay
 * @param {(point: Place) => Place} place It gives a point's place in pixels.
 */
export function drawing({patches, lines, dots, labels}, place) {
  // Smoothed edges would leave seams between neighbouring patches.
  return svg`<g shape-rendering="crispEdges">
      ${patches.map(({points, color}) => svg`<polygon points=${points.map(place).join(' ')} fill=${color} />`)}
    </g>
    ${lines.map(line => arrowOrLine(line, place))}
    ${dots.map(({at, color, radius}) => svg`<circle cx=${place(at)[0]} cy=${place(at)[1]} r=${radius} fill=${color} />`)}
    <g aria-hidden="true">${labels.map(({at, text, color, isCentred}) => svg`
      <text x=${place(at)[0] + (isCentred ? 0 : 14)} y=${place(at)[1] - (isCentred ? 0 : 14)} fill=${readable(color)}
          opacity=${Math.max(0.65, parseInt(color.slice(7), 16) / 255)}>${text}</text>`)}
    </g>`;
}
