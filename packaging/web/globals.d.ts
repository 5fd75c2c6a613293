// The types of what Emscripten, fflate and Mediabunny give the page's scripts, as far as those use it.

interface KerfFileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  readdir(path: string): string[];
  stat(path: string): {mode: number};
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  utime(path: string, accessed: number, modified: number): void;
}

/** A request of the program gets a name and bytes. It answers with text, bytes or nothing. */
type PageRequest = (name: string, bytes: Uint8Array) => string | Uint8Array | null | undefined | void;

interface KerfModule {
  FS: KerfFileSystem;
  requests: Record<string, PageRequest>;
  SDL2?: {audioContext?: AudioContext};
  answer?: {bytes: Uint8Array; isError: boolean};
  ccall(name: string, result: string | null, types?: string[], values?: unknown[]): any;
}

interface Kerf {
  module: KerfModule;
  converter: Converter;
  /** Calls a function of main_web.cpp, whose result has the type `result`. */
  call(name: string, result: string | null, ...texts: string[]): any;
  report(): object;
}

/** The built files' names, by their plain ones. */
declare const FILES: Record<string, string>;

/** What the page hands to the modules in lesson/. */
interface KerfHost {
  files: Record<string, string>;
  readConfig(name: string): string | null | undefined;
  writeConfig(name: string, bytes: Uint8Array): void;
}

type KerfLesson = import('./lesson/lesson.js').Lesson;
declare const KerfLessons: typeof import('./lesson/lesson.js');

interface Window {
  kerf: Kerf;
}

declare function createKerf(options: object): Promise<KerfModule>;
declare function createKerfConverter(options: object): Promise<KerfModule>;
declare function importScripts(address: string): void;
declare const fflate: {zipSync(files: Record<string, Uint8Array>): Uint8Array};

interface VideoSource {
  add(sample: object): Promise<void>;
}

interface VideoOutput {
  target: {buffer: ArrayBuffer};
  addVideoTrack(source: VideoSource, options: object): void;
  start(): Promise<void>;
  finalize(): Promise<void>;
  cancel(): Promise<void>;
}

declare const Mediabunny: {
  Output: new (options: object) => VideoOutput;
  WebMOutputFormat: new () => object;
  BufferTarget: new () => object;
  VideoSampleSource: new (options: object) => VideoSource;
  VideoSample: new (pixels: Uint8Array, options: object) => {close(): void};
};

declare const Module: KerfModule;
declare const HEAPU8: Uint8Array;
declare function UTF8ToString(address: number): string;
declare function addToLibrary(functions: Record<string, (...numbers: number[]) => unknown>): void;
