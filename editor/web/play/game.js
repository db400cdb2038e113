// The game as the server last showed it, and the address that leads back to it.

import { art } from '../shared/art.js';
import { isOn } from '../shared/dom.js';
import { pageID, placeInAddress, queryOf } from '../shared/place.js';
/** @import { Mode } from '../shared/art.js' */
/** @import { Place } from '../shared/place.js' */
/** @import { Position } from './board.js' */
/** @import { Step } from './hints.js' */
/** @import { Held } from './tray.js' */

/**
 * @typedef {object} Hint
 * @property {number[][] | null} solution
 * @property {number[][] | null} freed
 * @property {boolean} lost
 * @property {Losing | null} losing
 * @property {number[]} [picks]
 * @property {(Held[] | null)[]} [trays]
 */

/**
 * @typedef {{ id?: string, place?: Place, work?: string, test?: boolean, loose?: boolean, rules?: string,
 *   date?: string, track?: string, level?: number, campaign?: number }} Source
 * @typedef {{ move: number[], pick?: number, tray?: Held[], back: number, faces: string[], free: number[] }} Losing
 * @typedef {{ kind: string, tiles: number[], points: number, arrived: number[] | null, faces?: string[] }} Tap
 * @typedef {Position & {
 *   serial: number, turn: number, source: Source, mode: Mode, id: string, name: string, seed: string, next: string,
 *   spoken: Record<string, string>, own?: string[], symbols?: string,
 *   score: number, bonus: number, moves: number, misses: number, shuffles: number,
 *   left: number, pairs: number, undos: number,
 *   elapsed: number, limit: number, begun: boolean, running: boolean, paused: boolean, over: boolean,
 *   record: Record<string, number>, event: Tap | null, hint: Hint | null, behind: boolean,
 *   fair: boolean, depth: number, depth_chosen: boolean, counts?: Record<string, number>, match?: string[][],
 *   step: Step | null, unfair: boolean, is_last?: boolean, onward?: Source,
 *   rules: { match: number, slots: number }, tray: Held[], marks: NonNullable<Position['marks']>,
 *   goals: number, won: boolean, stuck: boolean,
 * }} Game
 */

/** What stands for a face that is down. */
export const FACE_DOWN = '\x07';

/** @param {Game} game */
export const rulesOf = ({ rules }) => ['classic', '', 'holder', 'triples'][rules.match];

/** @param {Game} game */
export const isAtStake = (game) => game.begun && !game.over;

/**
 * A designer's test goes on as a test, and a host's visitor with the deal that the others have.
 * @param {Game} game
 */
const nextBoard = ({ next, source, seed }) => ({ id: next, test: source.test, ...(art.hosted ? { seed } : {}) });

/**
 * The request for what follows a game, and the label of its button.
 * @param {Game} game
 * @returns {[label: string, request: Record<string, unknown>] | undefined}
 */
export function onwardFrom(game) {
  if (game.onward) return [game.onward.date ? 'Next day' : 'Next level', game.onward];
  return game.is_last ? undefined : ['Next board', nextBoard(game)];
}

/** What this page's address asks the server for. */
export function openingInAddress() {
  const query = new URLSearchParams(location.search);
  /** @param {string} name */
  const number = (name) => {
    const text = query.get(name);
    if (text !== null && !/^\d{1,9}$/.test(text)) throw new Error(`the ${name} is a whole number, not “${text}”`);
    return text === null ? null : Number(text);
  };
  return {
    id: pageID(),
    place: placeInAddress(),
    work: query.get('draft'),
    test: query.has('draft'),
    date: query.get('date'),
    track: query.get('track'),
    level: number('level'),
    campaign: number('campaign'),
    serial: number('game'),
    mode: art.modes.find(({ name }) => isOn(query, name))?.name,
    seed: query.get('seed') || null,
    rules: query.get('rules'),
    fair: isOn(query, 'fair'),
    depth: number('depth'),
  };
}

/** @param {Game} game */
export function addressOfGame({ serial, source, mode, seed, fair, depth, depth_chosen: depthChosen }) {
  const { id = '', place = {}, work, test, loose, date, track, level, campaign } = source;
  const modeFlag = mode.name !== art.modes[0].name && mode.name;
  if (loose) return `/play?game=${serial}`;
  if (date || level) return `/play${queryOf({}, { date, track, level, campaign })}${modeFlag ? `&${modeFlag}` : ''}`;
  const flags = [
    `seed=${seed}`,
    queryOf(place, { draft: test ? (work ?? '') : undefined }).slice(1),
    modeFlag,
    source.rules && `rules=${source.rules}`,
    fair && (depthChosen ? `depth=${depth}` : 'fair'),
  ];
  return `/play/${encodeURIComponent(id)}?${flags.filter(Boolean).join('&')}`;
}

/**
 * Where the page's first button leads.
 * @param {Source} source
 * @returns {[href: string, label: string]}
 */
export function wayBack({ id, place = {}, loose, date, level, campaign }) {
  if (art.hosted) return ['/', '‹ Lobby'];
  if (date) return [`/calendar?month=${date.slice(0, 7)}`, '‹ Calendar'];
  if (level) return [`/campaign${queryOf({}, { campaign: campaign || undefined })}`, '‹ Levels'];
  if (!id || loose) return ['/', '‹ Boards'];
  return [`/edit/${encodeURIComponent(id)}${queryOf(place)}`, '‹ Edit'];
}
