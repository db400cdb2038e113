/**
 * Deals a board as `mahsmith deal --seed` does.
 * @param {Board} board
 * @param {Seed} seed
 * @param {string | Deck} deck standard, no-bonus, blitz, or a pack's own
 * @returns {Day}
 */
export function deal(board: Board, seed: Seed, deck?: string | Deck): Day;
/**
 * Loads every deal of a pack, flat or not.
 * @param {string} url
 * @param {{ read?: Read }} options
 * @returns {Promise<Day[]>}
 */
export function loadPack(url: string, { read }?: { read?: Read }): Promise<Day[]>;
/**
 * Loads one day of a calendar. Without a track, it takes the first.
 * @param {string} folder
 * @param {{ date?: string, track?: string, read?: Read }} options
 * @returns {Promise<Day>}
 */
export function loadDay(
  folder: string,
  { date, track, read }?: { date?: string; track?: string; read?: Read },
): Promise<Day>;
/**
 * Loads one level of a campaign, from 1.
 * @param {string} folder
 * @param {number} level
 * @param {{ read?: Read }} [options]
 * @returns {Promise<Day>}
 */
export function loadLevel(folder: string, level: number, options?: { read?: Read }): Promise<Day>;
/**
 * What can block each tile. `--blockers` bakes these lists into a pack.
 * @param {Tile[]} tiles
 * @returns {Blockers[]}
 */
export function blockersOf(tiles: Tile[]): Blockers[];
/** Tiles are named by their index. */
export class Game {
  /** @param {string} saved */
  static restore(saved: string): Game;
  /** @param {Day} day */
  constructor(day: Day);
  /**
   * The moves so far: two tiles to each, or with a tray one.
   * @type {number[]}
   */
  taken: number[];
  /** @type {{ at: number, faces: Deal['faces'] }[]} */
  shuffles: { at: number; faces: Deal['faces'] }[];
  /** The face-down tile that has been turned, or -1. */
  turned: number;
  day: Day;
  /** Those of the tray, if there is one. */
  rules: Rules | undefined;
  /** @type {Mark[]} */
  marks: Mark[];
  blockers: Blockers[];
  groups: (string | null)[];
  /** The face on each tile, which a shuffle changes. */
  get faces(): (string | null)[];
  /** The number of tiles on the board. */
  get left(): number;
  /** The tiles in the tray, with those of a kind side by side. */
  get tray(): number[];
  /** The goal tiles that have not been matched. */
  get goals(): number[];
  /** Every goal has been matched, or without goals every tile. */
  get won(): boolean;
  /** The tray is full, or no pair is left. Undo can still save the game. */
  get lost(): boolean;
  get hasMove(): boolean;
  /**
   * Whether a tile has left the board, for the tray or for good.
   * @param {number} tile
   */
  isGone: (tile: number) => boolean;
  /** @param {number} tile */
  isFree(tile: number): boolean;
  /** @param {number} tile */
  markOf(tile: number): Mark | undefined;
  /** @param {number} tile */
  isLocked(tile: number): boolean;
  /**
   * Whether a tile lies face down, and has not been turned.
   * @param {number} tile
   */
  isDown(tile: number): boolean;
  /**
   * Shows a free tile that lies face down, and hides the one that showed. Says whether it did.
   * @param {number} tile
   */
  turn(tile: number): boolean;
  /**
   * Takes two tiles if the rules allow it, and says whether they did.
   * @param {number} a
   * @param {number} b
   */
  take(a: number, b: number): boolean;
  /**
   * Moves a tile to the tray if the rules allow it, and says whether they did.
   * @param {number} tile
   */
  pick(tile: number): boolean;
  /** Takes back the last move or shuffle. */
  undo(): void;
  /**
   * Says whether the game can be won, or null if the budget of steps runs out, and gives a move or a pick that wins.
   * @returns {Hint}
   */
  hint({ budget }?: { budget?: number | undefined }): Hint;
  /**
   * Finds the move after which the game could no longer be won. Returns null if it can still be won, if it never
   * could, or if the budget runs out.
   * @returns {LosingMove | null}
   */
  losingMove({ budget }?: { budget?: number | undefined }): LosingMove | null;
  /**
   * Rearranges the board so that the game can be won, and with `fair` so that it needs no guess. The tray and set
   * faces stay. Returns true, or false if no shuffle could, or null if none was found within the budget.
   * @param {Seed} seed
   */
  shuffle(seed?: Seed, { budget, fair }?: { budget?: number | undefined; fair?: boolean | undefined }): boolean | null;
  /** The whole game as text, with all that can be undone. */
  save(): string;
  #private;
}
export function today(now?: Date): string;
/**
 * whether a tile is in view
 */
export type Sight = (tile: number, isGone: (tile: number) => unknown) => boolean;
export type Position = {
  /**
   * those in play
   */
  blockers: Blockers[];
  rules: Rules | undefined;
  standing: number[];
  /**
   * the tiles in the tray
   */
  held: number[];
  /**
   * each of those tiles' kind, from 0
   */
  kindOf: number[];
  /**
   * that have not been matched, if the deal has any
   */
  goals: number[] | undefined;
};
export type Tile = [x: number, y: number, z: number];
export type Move = [a: number, b: number];
export type Blockers = { over: number[]; left: number[]; right: number[] };
/**
 * of a tray
 */
export type Rules = { match: number; slots: number; sides: boolean };
export type Mark = {
  tile: number;
  face?: string;
  down?: boolean;
  goal?: boolean;
  lock?: string;
  key?: string;
  meta?: any;
};
export type Board = {
  id?: string;
  name?: string;
  tiles: Tile[];
  blockers?: Blockers[];
  category?: string;
  tags?: string[];
  order?: number;
  meta?: Record<string, any>;
  names?: Record<string, string>;
  marks?: Mark[];
};
export type Deal = {
  board?: string;
  faces: (string | null)[];
  date?: string;
  track?: string;
  level?: number;
  seed?: string;
  fair?: boolean;
  depth?: number;
  solution?: number[][];
  picks?: number[];
  tray?: string[];
  rules?: Rules;
  marks?: Mark[];
};
export type Deck = { faces: string[]; match?: string[][]; copies?: number };
export type Day = { board: Board; deal: Deal; match?: string[][]; deck?: string | Deck; rules?: Rules };
export type Step = { moves: Move[]; depth: number };
export type Hint = { winnable: boolean | null; move: Move | null; pick?: number; step?: Step };
/**
 * its tiles, and the undos that lead to just before it
 */
export type LosingMove = { tiles: number[]; back: number };
export type Seed = string | number | bigint;
export type Read = (url: string) => Promise<any>;
/**
 * each tile's new kind, and moves that win
 */
export type Arrangement = { kindOf: number[]; moves: number[][] };
export type Choice = { tiles: number[]; kind: number };
/**
 * a position after some matches
 */
export type TrayNode = {
  parent: TrayNode | null;
  /**
   * since the parent
   */
  picks: number[];
  gone: Uint8Array;
  held: number[];
  /**
   * of the tiles that have gone
   */
  worth: number;
  /**
   * that, less the cost of the tray
   */
  score: number;
};
