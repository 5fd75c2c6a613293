// Encodes the program's pictures as a WebM video, with the browser's own encoder; see src/io/video/video_encoder_web.cpp.
'use strict';

class VideoMaker {
  /** @type {{output: VideoOutput, source: VideoSource} | undefined} */
  #parts;
  /** @type {Uint8Array | undefined} */
  #file;
  /** @type {string | undefined} */
  #failure;
  #steps = Promise.resolve();
  #stepsLeft = 0;
  #frames = 0;
  #isEnded = false;

  /**
   * The library is large, so it is fetched only now.
   * @param {number} width
   * @param {number} height
   * @param {number} rate The video has this many frames a second.
   */
  constructor(width, height, rate) {
    if (!window.VideoEncoder) throw new Error('This browser cannot encode video here. It needs WebCodecs, and a page served by https.');
    this.size = {width, height};
    this.rate = rate;
    this.#then(async () => {
      await new Promise((resolve, reject) => {
        if ('Mediabunny' in window) return resolve(null);
        const onerror = () => reject(new Error('mediabunny.js could not be fetched'));
        document.head.append(Object.assign(document.createElement('script'), {src: FILES['mediabunny.js'], onload: resolve, onerror}));
      });
      const output = new Mediabunny.Output({format: new Mediabunny.WebMOutputFormat(), target: new Mediabunny.BufferTarget()});
      const source = new Mediabunny.VideoSampleSource({codec: 'vp8', bitrate: 8 * width * height, keyFrameInterval: 2});
      output.addVideoTrack(source, {frameRate: rate});
      this.#parts = {output, source};
      await output.start();
    });
  }

  /**
   * Runs a step after all earlier ones. The first that fails ends the video.
   * @param {() => Promise<unknown> | undefined} step
   */
  #then(step) {
    ++this.#stepsLeft;
    this.#steps = this.#steps.then(() => this.#failure ? undefined : step())
      .catch(error => { this.#failure = error.message; })
      .then(() => { --this.#stepsLeft; });
  }

  isBusy() {
    if (this.#failure) throw new Error(`The video cannot be encoded: ${this.#failure}`);
    return this.#stepsLeft > 1;
  }

  /** @param {Uint8Array} pixels They are RGBA, and their rows run from the bottom up. */
  add(pixels) {
    const {width, height} = this.size;
    const upright = new Uint8Array(pixels.length);
    for (let y = 0; y < height; ++y) upright.set(pixels.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
    const time = {timestamp: this.#frames++ / this.rate, duration: 1 / this.rate};
    this.#then(() => {
      const sample = new Mediabunny.VideoSample(upright, {format: 'RGBX', codedWidth: width, codedHeight: height, ...time});
      return this.#parts?.source.add(sample).finally(() => sample.close());
    });
  }

  /** Returns the file once it is ready. */
  finish() {
    const output = this.#parts?.output;
    if (this.isBusy() || this.#isEnded || !output) return this.#file;
    this.#isEnded = true;
    this.#then(() => output.finalize().then(() => { this.#file = new Uint8Array(output.target.buffer); }));
    return undefined;
  }

  drop() {
    if (!this.#isEnded) this.#then(() => this.#parts?.output.cancel());
  }
}

/** @returns {Record<string, PageRequest>} */
function videoRequests() {  // eslint-disable-line no-unused-vars
  /** @type {VideoMaker | undefined} */
  let video;
  return {
    startVideo: numbers => {
      const [width, height, rate] = numbers.split(' ').map(Number);
      video = new VideoMaker(width, height, rate);
    },
    isVideoBusy: () => video?.isBusy() ? '' : null,
    addVideoFrame: (_, pixels) => video?.add(pixels),
    finishVideo: () => video?.finish(),
    dropVideo: () => {
      video?.drop();
      video = undefined;
    },
  };
}
