/**
 * Whether a graph has a perfect matching, by Edmonds' blossoms.
 * @param {number[][]} partners
 */
export function canPairOff(partners) {
  const mate = partners.map(() => -1);
  /** @param {number} root */
  const augments = (root) => {
    const parent = mate.map(() => -1);
    const base = [...mate.keys()];
    const queue = new Set([root]);
    /** @type {(from: number) => number[]} */
    const basesUp = (from) => (base[from] === root ? [root] : [base[from], ...basesUp(parent[mate[base[from]]])]);
    for (const a of queue) {
      for (const b of partners[a]) {
        if (base[a] === base[b] || mate[a] === b) continue;
        if (queue.has(b)) {
          const above = basesUp(a);
          const stem = basesUp(b).find((top) => above.includes(top)) ?? root;
          const blossom = new Set();
          /** @type {(at: number, from: number) => void} */
          const shrink = (at, from) => {
            if (base[at] === stem) return;
            blossom.add(base[at]).add(base[mate[at]]);
            parent[at] = from;
            shrink(parent[mate[at]], mate[at]);
          };
          shrink(a, b);
          shrink(b, a);
          for (const i of base.keys()) {
            if (!blossom.has(base[i])) continue;
            base[i] = stem;
            queue.add(i);
          }
        } else if (parent[b] < 0) {
          parent[b] = a;
          if (mate[b] >= 0) {
            queue.add(mate[b]);
            continue;
          }
          for (let end = b; end >= 0;) {
            const next = mate[parent[end]];
            mate[end] = parent[end];
            mate[parent[end]] = end;
            end = next;
          }
          return true;
        }
      }
    }
    return false;
  };
  return partners.every((_, root) => mate[root] >= 0 || augments(root));
}
