using Microsoft.Xna.Framework;

namespace Graze2D;

public partial struct FieldOfView
{
    /// <summary>A view all round, within a rectangle that holds the eye.</summary>
    public FieldOfView(Vector2 eye, Rectangle area)
        : this(eye, new Vector2(area.Left, area.Top), new Vector2(area.Right, area.Bottom))
    {
    }
}
