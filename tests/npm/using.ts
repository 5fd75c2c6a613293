// This is compiled against the installed types, and then run.
import {load, type Shape} from 'kerf';

const kerf = await load();
let kept: Shape;
{
  using cube = kerf.box([0, 0, 0], [1, 1, 1]);
  kept = cube;
  // @ts-expect-error A side that does not exist is caught before the program runs.
  void (() => cube.cut({normal: [0, 1, 0], distance: 0.5}, {keep: 'left'}));
}
let message = '';
try {
  kept.mass();
} catch (error) {
  message = String(error);
}
if (!message.includes('disposed')) throw new Error('`using` did not dispose of the shape');
