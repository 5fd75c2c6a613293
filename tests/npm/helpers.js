import assert from 'node:assert/strict';

export function near(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)), `${actual} is not ${expected}`);
}

export const sum = values => values.reduce((total, value) => total + value, 0);

// Its volume is 36.
export const WEDGE = {
  positions: new Float32Array([0, 0, 0, 6, 0, 0, 0, 6, 0, 0, 0, 6]),
  indices: new Uint16Array([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]),
};
