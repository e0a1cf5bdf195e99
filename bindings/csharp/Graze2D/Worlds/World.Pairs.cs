namespace Graze2D;

public sealed unsafe partial class World
{
    private readonly Results<BodyPair> pairs = new();
    private readonly Results<BodyEvent> events = new();
    private readonly Results<BodyContact> contacts = new();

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
            }
        }

        events.Accept(total);
        attachments.EventsTaken();
        return events;
    }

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
}
