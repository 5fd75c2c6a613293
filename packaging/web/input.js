// Mends what SDL makes of a browser's keys and touches.
/* exported mendInput */
'use strict';

/**
 * SDL takes every key that reaches the window, so it gets only those that Kerf has a use for.
 * @param {KeyboardEvent} event
 */
function isKerfsKey(event) {
  if (['Shift', 'Control', 'Meta', 'Alt'].includes(event.key) || event.type === 'keyup') return true;
  const isTeaching = document.body.classList.contains('teaching');
  if (event.target !== element('canvas') && (isTeaching || event.target !== document.body)) return false;
  if (event.getModifierState('AltGraph')) return true;
  if (event.altKey || /^(Tab|F\d+|Browser.*|ContextMenu)$/.test(event.key)) return false;
  return !(event.ctrlKey || event.metaKey) || /^[zysoea]$/i.test(event.key);
}

/**
 * @param {Kerf} kerf
 * @param {() => boolean} runFrame It returns false if no frame can run now.
 */
function mendInput(kerf, runFrame) {
  const canvas = element('canvas');
  for (const type of /** @type {const} */ (['keydown', 'keypress', 'keyup'])) {
    document.addEventListener(type, event => {
      if (!isKerfsKey(event)) event.stopPropagation();
      // SDL keeps the browser from acting on Ctrl+S, but not on Cmd+S.
      else if (event.metaKey) event.preventDefault();
    });
  }
  canvas.addEventListener('pointerdown', () => canvas.focus({preventScroll: true}));
  canvas.addEventListener('contextmenu', event => event.preventDefault());

  // SDL reports a cancelled touch as a lifted finger, which would cut. It also tries to prevent the event, for which the
  // browser would log an error.
  addEventListener('touchcancel', event => {
    kerf.call('kerf_cancel_drag', null);
    event.preventDefault = () => {};
  }, true);

  for (const type of ['mouseup', 'touchend', 'keydown']) {
    addEventListener(type, () => {
      // SDL tries to start the sound when a touch begins, but a browser allows that only when it ends.
      kerf.module.SDL2?.audioContext?.resume().catch(() => {});
      // Safari opens a file picker only from within the event, so the button must act now and not in the next frame.
      for (let frame = 0; frame < 4 && kerf.call('kerf_may_pick_files', 'boolean') && runFrame();) ++frame;
    });
  }

  // SDL measures the canvas only when the window changes its size.
  new ResizeObserver(() => dispatchEvent(new Event('resize'))).observe(canvas);
}
