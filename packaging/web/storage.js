// What the page keeps in the browser: boards in IndexedDB, and settings, scores and progress in localStorage.
// All tabs share both, so each write touches only its own record. src/app/storage decides what is written.
/* exported BoardStorage, readConfig, writeConfig, readStorageOfRelease0_2 */
'use strict';

const CONFIG_PREFIX = 'kerf.config.';
const JOURNAL_PREFIX = 'kerf.journal.';
const OWN_BOARD_KEY = 'kerf.board';

/** @typedef {{involvement: string, time: number, blobs: {name: string, bytes: number}[]}} BoardFields */

/**
 * Returns the result of something that a browser may forbid, such as using storage in a private window.
 * @template T
 * @param {() => T} work
 * @returns {T | null}
 */
function ifAllowed(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** @param {unknown} error */
function describeStorageError(error) {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return "the browser's storage for this site is full";
  return `the browser refuses to store anything for this site (${name || 'no reason given'})`;
}

/** @param {string} name */
function readConfig(name) {
  return ifAllowed(() => localStorage.getItem(CONFIG_PREFIX + name));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function writeConfig(name, bytes) {
  try {
    localStorage.setItem(CONFIG_PREFIX + name, new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(describeStorageError(error));
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<unknown>}
 */
function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {IDBObjectStore} store
 * @returns {Promise<Map<string, any>>}
 */
async function entriesOf(store) {
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  return new Map(keys.map((key, k) => [String(key), values[k]]));
}

/**
 * Any hash in quotes counts as the name of a blob, so this also serves a record that a later Kerf wrote.
 * @param {string} record
 */
function blobNamesIn(record) {
  return new Set(record.match(/(?<=")[0-9a-f]{32}(?=")/g));
}

/**
 * @param {string} record
 * @returns {Partial<BoardFields>}
 */
function fieldsOf(record) {
  return ifAllowed(() => JSON.parse(record)) ?? {};
}

// localStorage holds only text, so there each byte is one character.
/** @param {Uint8Array} bytes */
function bytesToText(bytes) {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

class BoardStorage {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Map<string, string>} These are the records as this tab last saw them in the database. */
  #stored = new Map();
  /** @type {Map<string, string>} These records have yet to get there. */
  #unsaved = new Map();
  /** @type {Map<string, Uint8Array>} These are the new blobs of the unsaved records. */
  #newBlobs = new Map();
  /** @type {Map<string, number> | null} */
  #blobSizes = null;
  /** @type {Map<string, string>} For each unsaved record whose write has failed, this is the reason. */
  #failures = new Map();
  /** @type {{id: string, isDone: boolean, record?: string, blobs: Map<string, Uint8Array>} | null} */
  #fetched = null;
  #otherTabs = new BroadcastChannel('kerf');
  #latestId = '';
  #hasAskedToPersist = false;

  /** This is called if the tab's own board has gone from the database, as when the user clears it. */
  onBoardLost = () => {};
  boardBeforeReload = ifAllowed(() => sessionStorage.getItem(OWN_BOARD_KEY));

  async start() {
    await this.refresh();
    this.#replayJournals();
    this.#otherTabs.onmessage = () => this.refresh();
    setInterval(() => this.#retry(), 3000);
  }

  /** Reads the records again. A failure is reported by the next write. */
  async refresh() {
    try {
      this.#database ??= await this.#openDatabase();
      this.#stored = await entriesOf(this.#database.transaction('records').objectStore('records'));
    } catch {
      return;
    }
    this.#blobSizes = null;
    for (const [id, record] of this.#unsaved) {
      if (!this.#isComplete(record)) this.#forgetUnsaved(id);
    }
    if (this.#latestId && !this.records().has(this.#latestId)) this.onBoardLost();
  }

  async #openDatabase() {
    const request = indexedDB.open('kerf', 1);
    request.onupgradeneeded = () => ['records', 'blobs'].forEach(name => request.result.createObjectStore(name));
    const database = await resultOf(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = null;
      this.#stored = new Map();
      this.#blobSizes = null;
      this.refresh();
    };
    return database;
  }

  /** @param {IDBTransactionMode} mode */
  #transaction(mode) {
    if (!this.#database) throw new DOMException('', 'NotAllowedError');
    const transaction = this.#database.transaction(['records', 'blobs'], mode);
    return {transaction, records: transaction.objectStore('records'), blobs: transaction.objectStore('blobs')};
  }

  records() {
    return new Map([...this.#stored, ...this.#unsaved]);
  }

  /**
   * A blob that no record names may be removed at any moment, so it counts as missing. So does one that only
   * the old state of an unsaved record names.
   * @param {string} name
   */
  blobSize(name) {
    this.#blobSizes ??= new Map([...this.records().values()].flatMap(
        record => (fieldsOf(record).blobs ?? []).map(blob => /** @type {const} */ ([blob.name, blob.bytes]))));
    return this.#blobSizes.get(name);
  }

  /** @param {string} record */
  #isComplete(record) {
    const inDatabase = new Set([...this.#stored.values()].flatMap(other => [...blobNamesIn(other)]));
    return [...blobNamesIn(record)].every(name => this.#newBlobs.has(name) || inDatabase.has(name));
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  addBlob(name, bytes) {
    this.#newBlobs.set(name, bytes);
  }

  /**
   * @param {string} id
   * @param {string} record
   */
  writeRecord(id, record) {
    this.#latestId = id;
    ifAllowed(() => sessionStorage.setItem(OWN_BOARD_KEY, id));
    this.#unsaved.set(id, record);
    this.#blobSizes = null;
    this.#write(id, record);
    // Otherwise a browser that runs short of space may delete the site's storage without asking.
    if (!this.#hasAskedToPersist && fieldsOf(record).involvement === 'edited') {
      this.#hasAskedToPersist = true;
      navigator.storage?.persist?.().catch(() => false);
    }
  }

  /** @param {string} record */
  #newBlobsOf(record) {
    const names = blobNamesIn(record);
    return [...this.#newBlobs].filter(([name]) => names.has(name));
  }

  /**
   * The transaction is committed before this function first waits, so the browser can finish it without the page.
   * It repeats the blobs of earlier writes that are still under way, since those may yet fail.
   * @param {string} id
   * @param {string} record
   */
  async #write(id, record) {
    const newBlobs = this.#newBlobsOf(record);
    try {
      const {transaction, records, blobs} = this.#transaction('readwrite');
      for (const [name, bytes] of newBlobs) blobs.put(bytes, name);
      records.put(record, id);
      transaction.commit();
      await endOf(transaction);
    } catch (error) {
      if (this.#unsaved.has(id)) this.#failures.set(id, describeStorageError(error));
      return;
    }
    this.#stored.set(id, record);
    if (this.#unsaved.get(id) === record) this.#forgetUnsaved(id);
    this.#otherTabs.postMessage('changed');
  }

  /** @param {string} id */
  #forgetUnsaved(id) {
    this.#unsaved.delete(id);
    this.#failures.delete(id);
    this.#blobSizes = null;
    ifAllowed(() => localStorage.removeItem(JOURNAL_PREFIX + id));
    this.#newBlobs = new Map([...this.#unsaved.values()].flatMap(record => this.#newBlobsOf(record)));
  }

  async #retry() {
    if (this.#failures.size === 0) return;
    await this.refresh();
    await this.removeRecords([]);
    for (const [id, record] of this.#unsaved) this.#write(id, record);
  }

  isWriting() {
    return this.#unsaved.size > 0;
  }

  /** Tells why a board with work in it cannot be stored. */
  failure() {
    return [...this.#failures].find(([id]) => fieldsOf(this.#unsaved.get(id) ?? '').involvement === 'edited')?.[1];
  }

  /**
   * Removes the records, and then the blobs that no record names. If that fails, they only take up room.
   * @param {string[]} ids
   */
  async removeRecords(ids) {
    for (const id of ids) this.#stored.delete(id);
    this.#blobSizes = null;
    try {
      const {transaction, records, blobs} = this.#transaction('readwrite');
      for (const id of ids) records.delete(id);
      const [texts, names] = await Promise.all([resultOf(records.getAll()), resultOf(blobs.getAllKeys())]);
      const named = blobNamesIn([...texts, ...this.#unsaved.values()].join());
      for (const name of names) {
        if (!named.has(String(name))) blobs.delete(name);
      }
      await endOf(transaction);
      this.#otherTabs.postMessage('changed');
    } catch (error) {
      console.info(`Old boards could not be removed: ${describeStorageError(error)}`);
    }
  }

  /**
   * Starts to fetch a board, unless it is the latest that was asked for. Returns what there is, once it is done.
   * @param {string} id
   */
  fetch(id) {
    if (this.#fetched?.id !== id) this.#fetchInto(this.#fetched = {id, isDone: false, blobs: new Map()});
    return this.#fetched.isDone ? this.#fetched : null;
  }

  /** @param {{id: string, isDone: boolean, record?: string, blobs: Map<string, Uint8Array>}} board */
  async #fetchInto(board) {
    board.record = this.#unsaved.get(board.id);
    board.blobs = new Map(this.#newBlobs);
    try {
      const {records, blobs} = this.#transaction('readonly');
      board.record ??= await resultOf(records.get(board.id));
      const missing = [...blobNamesIn(board.record ?? '')].filter(name => !board.blobs.has(name));
      await Promise.all(missing.map(async name => board.blobs.set(name, await resultOf(blobs.get(name)))));
    } catch (error) {
      console.info(`A board could not be read: ${describeStorageError(error)}`);
    }
    board.isDone = true;
  }

  /** The board may be saved again later, so what was fetched serves only one reading. */
  takeFetched() {
    const board = this.#fetched;
    this.#fetched = null;
    return board;
  }

  /**
   * A browser may drop an unfinished transaction when the page goes away, but it writes localStorage at once. So
   * each unsaved record is copied there too. Returns whether all work has found room in one place or the other.
   */
  writeJournals() {
    const isSafe = [...this.#unsaved].map(([id, record]) => {
      const blobs = this.#newBlobsOf(record);
      const fits = blobs.reduce((sum, [, bytes]) => sum + bytes.length, 0) < 4e6;
      const store = () => localStorage.setItem(JOURNAL_PREFIX + id, JSON.stringify(
          {version: 1, record, blobs: blobs.map(([name, bytes]) => [name, btoa(bytesToText(bytes))])}));
      return (fits && ifAllowed(store) !== null) || fieldsOf(record).involvement !== 'edited';
    });
    return isSafe.every(Boolean);
  }

  #replayJournals() {
    const keys = (ifAllowed(() => Object.keys(localStorage)) ?? []).filter(key => key.startsWith(JOURNAL_PREFIX));
    const journals = keys.map(key => ({id: key.slice(JOURNAL_PREFIX.length), ...ifAllowed(() => JSON.parse(localStorage[key]))}));
    const done = [];
    for (const {id, record = '', blobs = []} of journals) {
      for (const [name, text] of blobs) this.addBlob(name, Uint8Array.from(atob(text), letter => letter.charCodeAt(0)));
      const isNewer = (fieldsOf(record).time ?? 0) > (fieldsOf(this.#stored.get(id) ?? '').time ?? 0);
      if (isNewer && this.#isComplete(record)) {
        this.#unsaved.set(id, record);
        this.#write(id, record);
      } else {
        done.push(id);
      }
    }
    done.forEach(id => this.#forgetUnsaved(id));
  }
}

/**
 * Kerf 0.2 mirrored its config folder into a database of that name, which is only ever read now. Returns its
 * automatic saves, and takes over its other files unless they have been written since.
 * @returns {Promise<{path: string, bytes: Uint8Array, time: number}[]>}
 */
async function readStorageOfRelease0_2() {
  /** @type {Map<string, {timestamp: Date, contents?: Uint8Array}>} */
  let entries;
  try {
    const request = indexedDB.open('/config');
    request.onupgradeneeded = () => request.transaction?.abort();  // There is none, and none is to be made.
    const database = await resultOf(request);
    entries = await entriesOf(database.transaction('FILE_DATA').objectStore('FILE_DATA'));
    database.close();
  } catch {
    return [];
  }
  for (const name of ['settings.json', 'scores.json', 'progress.json']) {
    const bytes = entries.get(`/config/${name}`)?.contents;
    if (bytes && readConfig(name) === null) ifAllowed(() => writeConfig(name, bytes));
  }
  return [...entries].flatMap(([path, {timestamp, contents}]) =>
      contents && /^\/config\/autosaves\/[^/]+\.kerf$/.test(path) ? [{path, bytes: contents, time: Number(timestamp)}] : []);
}
