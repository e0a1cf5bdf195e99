// The files of this folder are compiled only with GRAZE2D_XNA, when Vec2 is the framework's Vector2.
namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>The library has packed its shorter events at the start of the buffer, so this spreads them from the back.</summary>
    private void AddPoints(BodyEvent* items, uint count)
    {
        for (long i = count - 1L; i >= 0; i--)
        {
            var change = new BodyEvent { Raw = ((graze_event*)items)[i] };
            graze_hit hit;

            // The events are taken by now, so a failure may only cost the point.
            if (change.Began && graze_world_event_hit(Handle, &change.Raw, change.Raw.b, &hit) == GRAZE_OK)
            {
                change.Point = hit.point;
            }

            items[i] = change;
        }
    }
}
