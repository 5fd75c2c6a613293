// Shows the progress of a job, which holds up the page's only thread. The notice is painted before the job starts, and
// a worker draws the bar.
/* exported BusyNotice */
'use strict';

class BusyNotice {
  constructor() {
    this.framesShown = 0;
    this.lastReport = 0;
    this.worker = new Worker(FILES['busy_worker.js']);
    const canvas = /** @type {HTMLCanvasElement} */ (element('busy-bar')).transferControlToOffscreen?.();
    if (canvas) this.worker.postMessage({canvas}, [canvas]);
  }

  /**
   * Call this once a frame. Returns whether the program may run.
   * @param {string} title It is empty if no job is due.
   */
  allows(title) {
    element('busy').hidden = title === '';
    if (title === '') this.framesShown = 0;
    if (title === '') return true;
    element('busy-title').textContent = title;
    if (this.framesShown === 0) this.worker.postMessage({doing: '', fraction: 0});
    return ++this.framesShown > 2;
  }

  /**
   * @param {string} doing
   * @param {number} fraction
   */
  report(doing, fraction) {
    if (performance.now() < this.lastReport + 50) return;
    this.lastReport = performance.now();
    this.worker.postMessage({doing, fraction});
  }
}
