using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>Edmonds' blossoms.</summary>
    class Matching
    {
        readonly int[][] partners;
        readonly int[] mate;
        int[] parent, top;

        public Matching(int[][] partners)
        {
            this.partners = partners;
            mate = partners.Select(_ => -1).ToArray();
        }

        public bool IsPerfect() => Enumerable.Range(0, mate.Length).All(root => mate[root] >= 0 || Augments(root));

        bool Augments(int root)
        {
            parent = mate.Select(_ => -1).ToArray();
            top = Enumerable.Range(0, mate.Length).ToArray();
            var queue = new List<int> { root };
            for (int next = 0; next < queue.Count; next++)
            {
                int a = queue[next];
                foreach (int b in partners[a].Where(b => top[a] != top[b] && mate[a] != b))
                {
                    if (queue.Contains(b))
                    {
                        queue.AddRange(Shrink(a, b).Except(queue).ToList());
                    }
                    else if (parent[b] < 0)
                    {
                        parent[b] = a;
                        if (mate[b] < 0)
                        {
                            Flip(b);
                            return true;
                        }
                        queue.Add(mate[b]);
                    }
                }
            }
            return false;
        }

        void Flip(int end)
        {
            while (end >= 0)
            {
                int next = mate[parent[end]];
                mate[end] = parent[end];
                mate[parent[end]] = end;
                end = next;
            }
        }

        IEnumerable<int> TopsAbove(int from)
        {
            yield return top[from];
            while (mate[top[from]] >= 0)
            {
                from = parent[mate[top[from]]];
                yield return top[from];
            }
        }

        /// <summary>Makes one node of the odd cycle that an edge closes, and returns what is in it.</summary>
        List<int> Shrink(int a, int b)
        {
            int stem = TopsAbove(b).Intersect(TopsAbove(a)).First();
            var blossom = new HashSet<int>();
            Mark(a, b, stem, blossom);
            Mark(b, a, stem, blossom);
            var inside = Enumerable.Range(0, mate.Length).Where(i => blossom.Contains(top[i])).ToList();
            foreach (int i in inside) top[i] = stem;
            return inside;
        }

        void Mark(int at, int from, int stem, HashSet<int> blossom)
        {
            while (top[at] != stem)
            {
                blossom.Add(top[at]);
                blossom.Add(top[mate[at]]);
                parent[at] = from;
                from = mate[at];
                at = parent[from];
            }
        }
    }
}
