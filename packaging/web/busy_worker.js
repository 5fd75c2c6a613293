// Draws the progress of a job for busy.js. The first message brings the canvas.
'use strict';

/** @type {OffscreenCanvasRenderingContext2D | null} */
let busyBar = null;

onmessage = ({data: {canvas, doing = '', fraction = 0}}) => {
  busyBar ??= canvas?.getContext('2d');
  if (!busyBar) return;
  const {width, height} = busyBar.canvas;
  busyBar.clearRect(0, 0, width, height);
  busyBar.fillStyle = '#3d3834';
  busyBar.fillRect(0, 0, width, 20);
  busyBar.fillStyle = '#d23c48';
  busyBar.fillRect(0, 0, fraction * width, 20);
  busyBar.fillStyle = '#f5f1ea';
  busyBar.font = '30px system-ui, sans-serif';
  busyBar.fillText(doing, 0, 68, width);
};
