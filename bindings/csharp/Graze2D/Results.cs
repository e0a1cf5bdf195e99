using System.Collections;
using System.Collections.Generic;

namespace Graze2D;

/// <summary>
/// A reusable list that a query fills. It grows as needed and keeps its memory, so keep one in a field, and one for
/// each thread. Walking it with <c>foreach</c> makes no garbage.
/// </summary>
/// <typeparam name="T">What the query finds.</typeparam>
[DebuggerDisplay("Count = {Count}")]
[DebuggerTypeProxy(typeof(Results<>.DebugView))]
public sealed class Results<T> : IEnumerable<T>
    where T : struct
{
    private int version;

    /// <summary>Creates an empty list with room for <paramref name="capacity"/> items.</summary>
    public Results(int capacity) => Buffer = new T[Math.Max(1, Guard.NotNegative(capacity, nameof(capacity)))];

    /// <summary>Creates an empty list.</summary>
    public Results()
        : this(16)
    {
    }

    /// <summary>How many items the last query found.</summary>
    public int Count { get; private set; }

    internal T[] Buffer { get; private set; }

    internal uint Capacity => (uint)Buffer.Length;

    /// <summary>The item at <paramref name="index"/>.</summary>
    public T this[int index] =>
        (uint)index < (uint)Count ? Buffer[index] : throw new ArgumentOutOfRangeException(nameof(index));

#if NET
    /// <summary>The items, valid until the list is filled again.</summary>
    public ReadOnlySpan<T> AsSpan() => new(Buffer, 0, Count);
#endif

    /// <summary>A copy of the items.</summary>
    public T[] ToArray()
    {
        var copy = new T[Count];
        Array.Copy(Buffer, copy, Count);
        return copy;
    }

    /// <summary>Walks the items.</summary>
    public Enumerator GetEnumerator() => new(this);

    /// <summary>The first few items.</summary>
    public override string ToString()
    {
        var shown = new string?[Math.Min(Count, 8)];
        for (int i = 0; i < shown.Length; i++)
        {
            shown[i] = Buffer[i].ToString();
        }

        return Wording.Format(Count > shown.Length ? "[{0}; and {1} more]" : "[{0}]", string.Join("; ", shown), Count - shown.Length);
    }

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>
    /// Takes the total of a native call. If it did not fit, makes room and returns false: call again.
    /// </summary>
    internal bool Accept(uint total)
    {
        bool fits = total <= Capacity;
        version++;
        Count = fits ? (int)total : 0;
        Reserve(total);
        return fits;
    }

    internal void Reserve(uint count)
    {
        if (count > Capacity)
        {
            Buffer = new T[Math.Min(count + (count / 2L), int.MaxValue)];
        }
    }

    /// <summary>Walks a <see cref="Results{T}"/>.</summary>
    public struct Enumerator : IEnumerator<T>
    {
        private readonly Results<T> list;
        private readonly int version;
        private int index;

        internal Enumerator(Results<T> list)
        {
            this.list = list;
            version = list.version;
            index = -1;
        }

        /// <inheritdoc/>
        public readonly T Current => list.Buffer[index];

        readonly object IEnumerator.Current => Current;

        /// <inheritdoc/>
        public bool MoveNext()
        {
            if (version != list.version)
            {
                ThrowRefilled();
            }

            return ++index < list.Count;
        }

        /// <inheritdoc/>
        public void Reset() => index = -1;

        /// <inheritdoc/>
        public readonly void Dispose()
        {
        }

        private static void ThrowRefilled() => throw new InvalidOperationException(
            "These results were filled again while a loop walked them. Give the inner query a list of its own.");
    }

    private sealed class DebugView(Results<T> list)
    {
        [DebuggerBrowsable(DebuggerBrowsableState.RootHidden)]
        public T[] Items => list.ToArray();
    }
}
