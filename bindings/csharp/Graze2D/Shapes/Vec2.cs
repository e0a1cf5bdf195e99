using System.Globalization;

namespace Graze2D;

/// <summary>
/// A point or a vector, in your units and axes. On .NET 8 it converts to and from System.Numerics.Vector2 by itself.
/// </summary>
public struct Vec2(float x, float y) : IEquatable<Vec2>
{
    /// <summary>The first coordinate.</summary>
    public float X = x;

    /// <summary>The second coordinate. It may point up or down.</summary>
    public float Y = y;

#if NET
    /// <summary>The same vector.</summary>
    public static implicit operator Vec2(System.Numerics.Vector2 vector) => new(vector.X, vector.Y);

    /// <summary>The same vector.</summary>
    public static implicit operator System.Numerics.Vector2(Vec2 vector) => new(vector.X, vector.Y);
#endif

    /// <summary>The sum.</summary>
    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);

    /// <summary>The difference.</summary>
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);

    /// <summary>The opposite vector.</summary>
    public static Vec2 operator -(Vec2 vector) => new(-vector.X, -vector.Y);

    /// <summary>A multiple.</summary>
    public static Vec2 operator *(Vec2 vector, float factor) => new(vector.X * factor, vector.Y * factor);

    /// <summary>A multiple.</summary>
    public static Vec2 operator *(float factor, Vec2 vector) => vector * factor;

    /// <summary>A quotient.</summary>
    public static Vec2 operator /(Vec2 vector, float divisor) => new(vector.X / divisor, vector.Y / divisor);

    /// <summary>Whether both coordinates are equal.</summary>
    public static bool operator ==(Vec2 a, Vec2 b) => a.X == b.X && a.Y == b.Y;

    /// <summary>Whether a coordinate differs.</summary>
    public static bool operator !=(Vec2 a, Vec2 b) => !(a == b);

    /// <summary>
    /// The cosine and sine by which a pose with this angle is turned. They are the same on every platform, and exact
    /// for whole quarter turns.
    /// </summary>
    public static unsafe Vec2 FromAngle(float angle)
    {
        Library.Require();
        graze_vec2 direction;
        Guard.Check(graze_rotation(angle, &direction));
        return direction;
    }

    /// <inheritdoc/>
    public readonly bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

    /// <inheritdoc/>
    public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);

    /// <inheritdoc/>
    public override readonly int GetHashCode() => unchecked((X.GetHashCode() * 397) ^ Y.GetHashCode());

    /// <inheritdoc/>
    public override readonly string ToString() => string.Format(CultureInfo.InvariantCulture, "({0}, {1})", X, Y);
}
