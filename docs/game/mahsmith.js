// Mahjong solitaire for a shipping game: loading, rules, hints, shuffles and deals. It has no dependencies.

/**
 * @typedef {[x: number, y: number, z: number]} Tile
 * @typedef {[a: number, b: number]} Move
 * @typedef {{ over: number[], left: number[], right: number[] }} Blockers
 * @typedef {{ match: number, slots: number, sides: boolean }} Rules of a tray
 * @typedef {{ tile: number, face?: string, down?: boolean, goal?: boolean, lock?: string, key?: string,
 *   meta?: any }} Mark
 * @typedef {{ id?: string, name?: string, tiles: Tile[], blockers?: Blockers[], category?: string, tags?: string[],
 *   order?: number, meta?: Record<string, any>, names?: Record<string, string>, marks?: Mark[] }} Board
 * @typedef {{ board?: string, faces: (string | null)[], date?: string, track?: string, level?: number, seed?: string,
 *   fair?: boolean, depth?: number, solution?: number[][], picks?: number[], tray?: string[], rules?: Rules,
 *   marks?: Mark[] }} Deal
 * @typedef {{ faces: string[], match?: string[][], copies?: number }} Deck
 * @typedef {{ board: Board, deal: Deal, match?: string[][], deck?: string | Deck, rules?: Rules }} Day
 * @typedef {{ moves: Move[], depth: number }} Step
 * @typedef {{ winnable: boolean | null, move: Move | null, pick?: number, step?: Step }} Hint
 * @typedef {{ tiles: number[], back: number }} LosingMove its tiles, and the undos that lead to just before it
 * @typedef {string | number | bigint} Seed
 * @typedef {(url: string) => Promise<any>} Read
 */

export { deal } from './module/deal.js';
export { Game } from './module/game.js';
export { loadDay, loadLevel, loadPack, today } from './module/load.js';
export { blockersOf } from './module/spots.js';
