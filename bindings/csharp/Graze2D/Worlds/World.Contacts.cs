namespace Graze2D;

public sealed unsafe partial class World
{
    private readonly Results<BodyContact> contacts = new();
    private readonly Results<BodyPair> nearPairs = new();

    /// <summary>
    /// Lists the contacts of every two bodies that the layers admit and that are within <paramref name="margin"/>. The next call refills
    /// the list.
    /// </summary>
    public Results<BodyContact> FindContacts(float margin = 0)
    {
        uint total;
        do
        {
            fixed (BodyContact* items = contacts.Buffer)
            {
                Check(graze_world_contacts(Handle, margin, &items->Raw, contacts.Capacity, &total));
            }
        }
        while (!contacts.Accept(total));
        return contacts;
    }

    /// <summary>Lists the contacts among the bodies that pass <paramref name="filter"/>. The next call refills the list.</summary>
    public Results<BodyContact> FindContacts(float margin, QueryFilter filter)
    {
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyContact* items = contacts.Buffer)
            {
                Check(graze_world_contacts_filtered(Handle, margin, &seen, &items->Raw, contacts.Capacity, &total));
            }
        }
        while (!contacts.Accept(total));
        return contacts;
    }

    /// <summary>
    /// Lists every two bodies that can pair and are no farther apart than <paramref name="margin"/>. The next call refills the list.
    /// </summary>
    public Results<BodyPair> FindPairsWithin(float margin, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyPair* items = nearPairs.Buffer)
            {
                Check(graze_world_pairs_within(Handle, margin, &seen, &items->Raw, nearPairs.Capacity, &total));
            }
        }
        while (!nearPairs.Accept(total));
        return nearPairs;
    }

    /// <summary>
    /// Lists the contacts of <paramref name="count"/> of some pairs, from <paramref name="start"/> on. This is a query, so
    /// threads can share out one list of pairs.
    /// </summary>
    public Results<BodyContact> QueryContacts(
        Results<BodyPair> pairs, int start, int count, float margin, Results<BodyContact> results, QueryFilter filter = default)
    {
        long left = Guard.NotNull(pairs, nameof(pairs)).Count - Guard.NotNegative(start, nameof(start));
        if (Guard.NotNegative(count, nameof(count)) > left)
        {
            throw new ArgumentOutOfRangeException(nameof(count), "The range runs past the end of the pairs.");
        }

        fixed (BodyPair* items = pairs.Buffer)
        {
            return QueryContacts(&items[start].Raw.a, &items[start].Raw.b, sizeof(BodyPair), count, margin, results, filter);
        }
    }

    /// <summary>
    /// Lists the contacts of the first <paramref name="count"/> bodies of <paramref name="a"/>, each with the body of the same
    /// index in <paramref name="b"/>. This is a query.
    /// </summary>
    public Results<BodyContact> QueryContacts(
        BodyId[] a, BodyId[] b, int count, float margin, Results<BodyContact> results, QueryFilter filter = default)
    {
        Guard.Holds(a, count, nameof(a));
        fixed (BodyId* first = a)
        fixed (BodyId* second = b)
        {
            return QueryContacts((ulong*)first, (ulong*)second, 0, Guard.Holds(b, count, nameof(b)), margin, results, filter);
        }
    }

    private Results<BodyContact> QueryContacts(
        ulong* a, ulong* b, int stride, int count, float margin, Results<BodyContact> results, QueryFilter filter)
    {
        Guard.NotNull(results, nameof(results));
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (BodyContact* items = results.Buffer)
            {
                Check(graze_world_query_contacts(
                    Handle, a, (uint)stride, b, (uint)stride, (uint)count, margin, &seen, &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }
}
