using System.Collections.Generic;

namespace Graze2D;

/// <summary>The managed objects of a world's bodies: the game's own, and the geometry that a shape refers to.</summary>
internal sealed class Attachments
{
    private readonly Dictionary<BodyId, object> owners = [];
    private readonly Dictionary<BodyId, Geometry> geometries = [];

    // An end event may name a removed body, so its owner stays until that event has been handled.
    private readonly Dictionary<BodyId, object> awaitingEvents = [];
    private readonly Dictionary<BodyId, object> inLatestEvents = [];
    private bool eventsInUse;

    public object? OwnerOf(BodyId body) =>
        owners.TryGetValue(body, out object? owner)
        || awaitingEvents.TryGetValue(body, out owner)
        || inLatestEvents.TryGetValue(body, out owner)
            ? owner
            : null;

    public Geometry? GeometryOf(BodyId body) => geometries.TryGetValue(body, out Geometry? found) ? found : null;

    public void SetOwner(BodyId body, object? owner) => Set(owners, body, owner);

    public void SetGeometry(BodyId body, Geometry? geometry) => Set(geometries, body, geometry);

    public void Remove(BodyId body)
    {
        if (eventsInUse && owners.TryGetValue(body, out object? owner))
        {
            awaitingEvents[body] = owner;
        }

        owners.Remove(body);
        geometries.Remove(body);
    }

    public void RemoveAll()
    {
        if (eventsInUse)
        {
            AddAll(owners, awaitingEvents);
        }

        owners.Clear();
        geometries.Clear();
    }

    public void EventsTaken()
    {
        eventsInUse = true;
        Copy(awaitingEvents, inLatestEvents);
        awaitingEvents.Clear();
    }

    public void CopyFrom(Attachments source)
    {
        eventsInUse = source.eventsInUse;
        Copy(source.owners, owners);
        Copy(source.geometries, geometries);
        Copy(source.awaitingEvents, awaitingEvents);
        Copy(source.inLatestEvents, inLatestEvents);
    }

    private static void Set<T>(Dictionary<BodyId, T> table, BodyId body, T? value)
        where T : class
    {
        if (value is null)
        {
            table.Remove(body);
        }
        else
        {
            table[body] = value;
        }
    }

    private static void Copy<T>(Dictionary<BodyId, T> source, Dictionary<BodyId, T> target)
    {
        target.Clear();
        AddAll(source, target);
    }

    private static void AddAll<T>(Dictionary<BodyId, T> source, Dictionary<BodyId, T> target)
    {
        foreach (KeyValuePair<BodyId, T> entry in source)
        {
            target[entry.Key] = entry.Value;
        }
    }
}
