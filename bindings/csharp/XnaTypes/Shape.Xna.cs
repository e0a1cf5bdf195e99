using Microsoft.Xna.Framework;

namespace Graze2D;

public readonly partial struct Shape
{
    /// <summary>The smallest rectangle of whole numbers that holds the shape. It is empty for a shape with no points.</summary>
    public Rectangle Bounds => this.GetBounds();

    /// <summary>The box of a rectangle, whose position is its top left. It is exact for numbers up to 16,777,216.</summary>
    public static implicit operator Shape(Rectangle rectangle) => rectangle.ToShape();
}

public readonly partial struct MistakenOwner
{
    /// <summary>The point as an owner.</summary>
    [Obsolete(UseAt)]
    public static implicit operator MistakenOwner(Point position) => new(position);
}
