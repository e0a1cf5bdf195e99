namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>
    /// Lists the stretches of surface that an eye sees, in rising angle. The triangles from the eye to the stretches cover
    /// just what is seen. Those of the view's own box have no body. An eye inside a body sees nothing, so leave out the
    /// body that looks.
    /// </summary>
    public Results<Stroke> FindVisible(FieldOfView view, Results<Stroke> results, QueryFilter filter = default)
    {
        Guard.NotNull(results, nameof(results));
        graze_view raw = view.ToRaw();
        graze_filter seen = filter.ToRaw();
        uint total;
        do
        {
            fixed (Stroke* items = results.Buffer)
            {
                Check(graze_world_visible(Handle, &raw, &seen, &items->Raw, results.Capacity, &total));
            }
        }
        while (!results.Accept(total));
        return results;
    }
}
