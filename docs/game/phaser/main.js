// A level or a daily in Phaser 3 or 4. Put this folder into the one that `mahsmith game` wrote, and run
// `npm install phaser` in it. It plays level 1, or ?level=N, or ?today. H is a hint, S a shuffle and Z an undo.

import * as Phaser from 'phaser';
import { Game, loadDay, loadLevel } from '../mahsmith.js';
import { markFramesOf } from '../marks.js';

const query = new URLSearchParams(location.search);
const day = await (query.has('today')
  ? loadDay('../daily')
  : loadLevel('../campaign', Number(query.get('level') ?? 1)));
const rules = new Game(day);
const SHADE = { free: 0xffffff, blocked: 0xb4b4b4, marked: 0xffd866 };

class Table extends Phaser.Scene {
  chosen = -1;
  /** @type {Phaser.GameObjects.Image[]} */
  tiles = [];
  /** @type {Phaser.GameObjects.Image[]} */
  overlays = [];
  /** @type {Phaser.GameObjects.Rectangle[]} */
  slots = [];

  preload() {
    this.load.multiatlas('tiles', '../tiles.json', '..');
  }

  create() {
    const { frame, tile: measures } = /** @type {any} */ (this.textures.getFrame('tiles', 'blank').customData);
    const { half, layer } = measures;
    this.tiles = day.board.tiles.map(([x, y, z], tile) =>
      this.add
        .image(x * half.x + z * layer.x, y * half.y + z * layer.y, 'tiles', 'blank')
        .setDepth(4096 * z - Math.sign(layer.x) * x - Math.sign(layer.y) * y)
        .setInteractive()
        .on('pointerdown', () => this.tap(tile)),
    );
    const box = this.tiles.map((image) => image.getBounds()).reduce((a, b) => Phaser.Geom.Rectangle.Union(a, b));
    this.slots = Array.from({ length: rules.rules?.slots ?? 0 }, (_, i) =>
      this.add.rectangle(box.left + (i + 0.5) * frame.w, box.bottom + frame.h, frame.w - 4, frame.h, 0, 0.25),
    );
    for (const slot of this.slots) Phaser.Geom.Rectangle.Union(box, slot.getBounds(), box);
    this.cameras.main.centerOn(box.centerX, box.centerY);
    this.cameras.main.setZoom(0.9 * Math.min(this.scale.width / box.width, this.scale.height / box.height));
    this.input.keyboard?.on('keydown-H', () => this.hint());
    this.input.keyboard?.on('keydown-S', () => this.shuffle());
    this.input.keyboard?.on('keydown-Z', () => this.undo());
    this.draw();
  }

  hint() {
    const { move, pick = -1 } = rules.hint();
    this.draw(move ?? [pick]);
  }

  shuffle() {
    const isFair = day.deal.fair && rules.shuffle(Date.now(), { fair: true });
    if (!isFair) rules.shuffle(Date.now());
    this.chosen = -1;
    this.draw();
  }

  undo() {
    rules.undo();
    this.chosen = -1;
    this.draw();
  }

  /** @param {number} tile */
  tap(tile) {
    if (!rules.isFree(tile)) return;
    const wasDown = rules.turn(tile);
    if (!rules.rules) this.chosen = this.chosen >= 0 && rules.take(this.chosen, tile) ? -1 : tile;
    else if (!wasDown) rules.pick(tile);
    this.draw([this.chosen]);
  }

  /** @param {number[]} marked */
  draw(marked = []) {
    for (const image of this.overlays) image.destroy();
    this.overlays = rules.tray.map((tile, i) =>
      this.add.image(this.slots[i].x, this.slots[i].y, 'tiles', String(rules.faces[tile])),
    );
    this.tiles.forEach((image, tile) => {
      image.setVisible(!rules.isGone(tile));
      if (!image.visible) return;
      const shade = rules.isFree(tile) ? SHADE.free : SHADE.blocked;
      image.setFrame(rules.isDown(tile) ? 'blank' : String(rules.faces[tile]));
      image.setTint(marked.includes(tile) ? SHADE.marked : shade);
      for (const name of markFramesOf(rules, tile)) {
        this.overlays.push(this.add.image(image.x, image.y, 'tiles', name).setDepth(image.depth).setTint(shade));
      }
    });
    if (rules.won) document.title = 'Cleared!';
  }
}

export const phaser = new Phaser.Game({
  backgroundColor: '#2f6b55',
  banner: false,
  scale: { mode: Phaser.Scale.RESIZE },
  scene: Table,
});
