namespace Graze2D;

public sealed unsafe partial class World
{
    private readonly Results<BodyPair> pairs = new();
    private readonly Results<BodyEvent> events = new();

    /// <summary>
    /// Lists every two bodies that the layers admit and that are not apart, once. The next call refills the list.
    /// </summary>
    public Results<BodyPair> FindPairs()
    {
        uint total;
        do
        {
            fixed (BodyPair* items = pairs.Buffer)
            {
                Check(graze_world_pairs(Handle, &items->Raw, pairs.Capacity, &total));
            }
        }
        while (!pairs.Accept(total));
        return pairs;
    }

    /// <summary>
    /// Takes the pairs that began and ended since the last call, which this refills the list of. Every begin gets
    /// exactly one end, also when a body is removed. You may change the world while you walk the list, but a later
    /// event may then name a body that is gone.
    /// </summary>
    public Results<BodyEvent> TakeEvents()
    {
        // Counting takes none, while a short buffer would take the first few.
        uint total;
        Check(graze_world_events(Handle, null, 0, &total));
        events.Reserve(total);
        if (total > 0)
        {
            fixed (BodyEvent* items = events.Buffer)
            {
                Check(graze_world_events(Handle, &items->Raw, events.Capacity, &total));
#if GRAZE2D_XNA
                AddPoints(items, total);
#endif
            }
        }

        events.Accept(total);
        attachments.EventsTaken();
        return events;
    }

    /// <summary>
    /// Where <paramref name="target"/>, which is either body of a begin, was hit by the other: a point of its surface, the
    /// normal out of it, and its part. Ask while both bodies are in the world, and before you take events again.
    /// </summary>
    public Hit GetEventHit(BodyEvent begin, BodyId target)
    {
        Hit hit;
        Check(graze_world_event_hit(Handle, &begin.Raw, target.Value, &hit.Raw));
        return hit;
    }
}
