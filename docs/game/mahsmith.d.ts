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
/**
 * Deals a board as `mahsmith deal --seed` does.
 * @param {Board} board
 * @param {Seed} seed
 * @param {string | Deck} deck standard, no-bonus, blitz, or a pack's own
 * @returns {Day}
 */
export function deal(board: Board, seed: Seed, deck?: string | Deck): Day;
export function today(now?: Date): string;
/** A deal in play. Tiles are named by their index. */
export class Game {
  /** @param {string} saved */
  static restore(saved: string): Game;
  /** @param {Day} day */
  constructor(day: Day);
  /**
   * The moves so far, two tiles to each.
   * @type {number[]}
   */
  taken: number[];
  /** @type {{ at: number, faces: Deal['faces'] }[]} */
  shuffles: { at: number; faces: Deal['faces'] }[];
  day: Day;
  blockers: Blockers[];
  groups: (string | null)[];
  /** The face on each tile, which a shuffle changes. */
  get faces(): (string | null)[];
  get left(): number;
  get hasMove(): boolean;
  /** @param {number} tile */
  isGone: (tile: number) => boolean;
  /** @param {number} tile */
  isFree(tile: number): boolean;
  /**
   * Takes two tiles if the rules allow it, and says whether they did.
   * @param {number} a
   * @param {number} b
   */
  take(a: number, b: number): boolean;
  /** Takes back the last move or shuffle. */
  undo(): void;
  /**
   * Says whether the game can be won, or null if the budget of steps runs out, and gives a move that wins.
   * @returns {Hint}
   */
  hint({ budget }?: { budget?: number | undefined }): Hint;
  /**
   * Rearranges what is left so that it can be won, as `mahsmith shuffle` does. Returns true, or false if no shuffle
   * could, or null if none was found within the budget.
   * @param {Seed} seed
   */
  shuffle(seed?: Seed, { budget }?: { budget?: number | undefined }): boolean | null;
  /** The whole game as text, with all that can be undone. */
  save(): string;
  #private;
}
export type Tile = [x: number, y: number, z: number];
export type Blockers = { over: number[]; left: number[]; right: number[] };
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
};
export type Deal = {
  board?: string;
  faces: (string | null)[];
  date?: string;
  track?: string;
  level?: number;
  seed?: string;
  fair?: boolean;
  solution?: number[][];
};
export type Deck = { faces: string[]; match?: string[][]; copies?: number };
export type Day = { board: Board; deal: Deal; match?: string[][]; deck?: string | Deck };
export type Step = { moves: number[][]; depth: number };
export type Hint = { winnable: boolean | null; move: number[] | null; step?: Step };
export type Seed = string | number | bigint;
export type Read = (url: string) => Promise<any>;
