namespace Graze2D;

/// <summary>
/// Finds the pairs among an array of axis-aligned boxes, without a world. It is quickest if each box stays at its index
/// and moves little from call to call. One thread may use it at a time.
/// </summary>
public sealed unsafe class PairFinder : NativeObject
{
    // About what the tree and the kept pairs take.
    private const int BytesOfABox = 128;

    private readonly Results<IndexPair> pairs = new();
    private int mostBoxes;

    /// <summary>Creates a finder.</summary>
    public PairFinder(PairMethod method = PairMethod.Automatic)
    {
        ulong handle;
        Check(graze_finder_create((uint)method, &handle));
        Handle = handle;
    }

    /// <summary>
    /// Lists every two of the first <paramref name="count"/> boxes that share a point, in ascending order. The next call refills the
    /// list.
    /// </summary>
    public Results<IndexPair> FindPairs(PointPair[] boxes, int count)
    {
        fixed (PointPair* first = boxes)
        {
            return FindPairs(first, Guard.Holds(boxes, count, nameof(boxes)));
        }
    }

#if NET
    /// <summary>Lists every two boxes that share a point, in ascending order. The next call refills the list.</summary>
    public Results<IndexPair> FindPairs(ReadOnlySpan<PointPair> boxes)
    {
        fixed (PointPair* first = boxes)
        {
            return FindPairs(first, boxes.Length);
        }
    }
#endif

    private protected override int Destroy(ulong id) => graze_finder_destroy(id);

    private Results<IndexPair> FindPairs(PointPair* boxes, int count)
    {
        uint total;
        do
        {
            fixed (IndexPair* items = pairs.Buffer)
            {
                Check(graze_boxes_find_pairs(
                    Handle, (graze_point_pair*)boxes, 0, (uint)count, &items->Raw, pairs.Capacity, &total));
            }
        }
        while (!pairs.Accept(total));
        if (count > mostBoxes)
        {
            mostBoxes = count;
            Weigh((long)count * BytesOfABox);
        }

        return pairs;
    }
}
