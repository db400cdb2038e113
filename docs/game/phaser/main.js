// Level 1 in Phaser. Put this folder into the one that `mahsmith game` wrote, and run `npm install phaser` in it.

import * as Phaser from 'phaser';
import { Game, loadLevel } from '../mahsmith.js';

const day = await loadLevel('../campaign', 1);
const rules = new Game(day);

class Table extends Phaser.Scene {
  chosen = -1;
  /** @type {Phaser.GameObjects.Image[]} */
  tiles = [];

  preload() {
    this.load.atlas('tiles', '../tiles.png', '../tiles.json');
  }

  create() {
    const { half, layer } = /** @type {any} */ (this.textures.getFrame('tiles', 'blank').customData).tile;
    this.tiles = day.board.tiles.map(([x, y, z], tile) =>
      this.add
        .image(x * half.x + z * layer.x, y * half.y + z * layer.y, 'tiles', String(rules.faces[tile]))
        .setDepth(4096 * z - Math.sign(layer.x) * x - Math.sign(layer.y) * y)
        .setInteractive()
        .on('pointerdown', () => this.tap(tile)),
    );
    const box = this.tiles.map((image) => image.getBounds()).reduce((a, b) => Phaser.Geom.Rectangle.Union(a, b));
    this.cameras.main.centerOn(box.centerX, box.centerY);
    this.cameras.main.setZoom(0.9 * Math.min(this.scale.width / box.width, this.scale.height / box.height));
    this.input.keyboard?.on('keydown-H', () => this.draw(rules.hint().move ?? []));
  }

  /** @param {number} tile */
  tap(tile) {
    if (!rules.isFree(tile)) return;
    const matched = this.chosen >= 0 && rules.take(this.chosen, tile);
    this.chosen = matched ? -1 : tile;
    this.draw([this.chosen]);
  }

  /** @param {number[]} marked */
  draw(marked) {
    this.tiles.forEach((image, tile) =>
      image.setVisible(!rules.isGone(tile)).setScale(marked.includes(tile) ? 1.1 : 1),
    );
    if (rules.left === 0) document.title = 'Cleared!';
  }
}

export const phaser = new Phaser.Game({
  backgroundColor: '#2f6b55',
  banner: false,
  scale: { mode: Phaser.Scale.RESIZE },
  scene: Table,
});
