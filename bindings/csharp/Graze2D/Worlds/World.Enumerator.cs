using System.Collections;
using System.Collections.Generic;
using System.Threading;

namespace Graze2D;

public sealed partial class World : IEnumerable<BodyId>
{
    // A loop borrows it, so that only nested loops and other threads make lists of their own.
    private Results<BodyId>? spareList;

    /// <summary>
    /// Walks the bodies, disabled ones included. You may change the world meanwhile: bodies that are added are left out,
    /// and so are those that are removed before their turn. This is a query.
    /// </summary>
    public Enumerator GetEnumerator() => new(this, GetBodies(Interlocked.Exchange(ref spareList, null) ?? new()));

    IEnumerator<BodyId> IEnumerable<BodyId>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Walks the bodies of a <see cref="World"/>.</summary>
    public struct Enumerator : IEnumerator<BodyId>
    {
        private readonly World world;
        private Results<BodyId>? list;
        private int next;

        internal Enumerator(World world, Results<BodyId> list)
        {
            this.world = world;
            this.list = list;
        }

        /// <inheritdoc/>
        public BodyId Current { get; private set; }

        readonly object IEnumerator.Current => Current;

        /// <inheritdoc/>
        public bool MoveNext()
        {
            while (next < list?.Count)
            {
                if (world.Contains(Current = list[next++]))
                {
                    return true;
                }
            }

            return false;
        }

        /// <inheritdoc/>
        public void Reset() => next = 0;

        /// <inheritdoc/>
        public void Dispose()
        {
            if (list is not null)
            {
                world.spareList = list;
                list = null;
            }
        }
    }
}
