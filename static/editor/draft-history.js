// The draft and the drafts before it. They outlive the tab, and all tabs share them.
import { stored } from '../lib/storage.js';
import { openSea } from './draft.js';
/** @import { Draft } from './draft.js' */

/** How many characters of drafts Undo keeps in memory. */
const UNDO_ROOM = 10000000;
/** And in storage, where the player's records must always find room too. */
const STORAGE_ROOM = 1000000;

/** Release 1.0 kept one draft for each tab. */
const tabDraft = stored('sessionStorage', 'draft', openSea(11, 11));
const saved = stored('localStorage', 'drafts', /** @type {Draft[]} */ ([]));

/** Drafts as JSON, oldest first. They last while the visitor looks at other views. */
let versions = /** @type {string[]} */ ([]);
/** What storage held when this tab last read or wrote it. */
let known = '';

export function currentDraft() {
  const drafts = saved.get();
  if (JSON.stringify(drafts) !== known) {
    known = JSON.stringify(drafts);
    versions = drafts.map((draft) => JSON.stringify(draft));
  }
  return versions.length > 0
    ? /** @type {Draft} */ (JSON.parse(versions[versions.length - 1]))
    : tabDraft.get();
}

export function canUndo() {
  return versions.length > 1;
}

/** @param {Draft} draft Left out if it is the current one. */
export function keepDraft(draft) {
  const json = JSON.stringify(draft);
  if (json !== versions.at(-1)) {
    versions = newest([...versions, json], Math.max(UNDO_ROOM, json.length));
    save();
  }
}

export function dropDraft() {
  if (canUndo()) {
    versions.pop();
    save();
  }
}

/** Whether the current draft is too large for storage, which then keeps what it had. */
export function isUnkept() {
  return (versions.at(-1)?.length ?? 0) > STORAGE_ROOM;
}

function save() {
  if (!isUnkept()) {
    saved.set(newest(versions, STORAGE_ROOM).map((json) => JSON.parse(json)));
    known = JSON.stringify(saved.get());
  }
}

/**
 * @param {string[]} all
 * @param {number} room In characters.
 */
function newest(all, room) {
  let used = 0;
  return all.slice(all.findLastIndex(({ length }) => (used += length) > room) + 1);
}
