namespace Graze2D;

/// <summary>Queries about many loose segments.</summary>
public static unsafe class Segments
{
    /// <summary>
    /// Lists every two segments that cross, touch or run together, in ascending order. The list is exact.
    /// </summary>
    public static Results<SegmentCrossing> FindCrossings(PointPair[] segments, Results<SegmentCrossing> results)
    {
        Library.Require();
        Guard.NotNull(results, nameof(results));
        uint count = (uint)Guard.NotNull(segments, nameof(segments)).Length, total;
        do
        {
            fixed (PointPair* first = segments)
            fixed (SegmentCrossing* items = results.Buffer)
            {
                Guard.Check(graze_segments_find_crossings(
                    (graze_point_pair*)first, 0, count, &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }
}
