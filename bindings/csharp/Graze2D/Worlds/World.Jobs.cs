namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>
    /// Plans the next stage of the work behind <see cref="FindPairs"/>, and returns the number of its parts, at most
    /// <paramref name="threads"/>. Give each to <see cref="RunPart"/>, as with <c>Parallel.For</c>, and plan again until there
    /// are none. <see cref="FindPairs"/> then only copies, and gives the same as it does without a job.
    /// </summary>
    public int PlanPairs(int threads)
    {
        uint parts;
        Check(graze_world_plan_pairs(Handle, Guard.NotNegative(threads, nameof(threads)), &parts));
        return (int)parts;
    }

    /// <summary>Plans as <see cref="PlanPairs"/> does, for the contacts with this margin and filter.</summary>
    public int PlanContacts(float margin, int threads, QueryFilter filter = default)
    {
        graze_filter seen = filter.ToRaw();
        uint parts;
        Check(graze_world_plan_contacts(Handle, margin, &seen, Guard.NotNegative(threads, nameof(threads)), &parts));
        return (int)parts;
    }

    /// <summary>Plans as <see cref="PlanPairs"/> does, for <see cref="TakeEvents"/>. When it returns 0, the events are waiting.</summary>
    public int PlanEvents(int threads)
    {
        uint parts;
        Check(graze_world_plan_events(Handle, Guard.NotNegative(threads, nameof(threads)), &parts));
        return (int)parts;
    }

    /// <summary>Runs one of the parts that the latest plan has counted. Parts may run on any threads, in any order.</summary>
    public void RunPart(int part) => Check(graze_world_run_part(Handle, Guard.NotNegative(part, nameof(part))));
}
