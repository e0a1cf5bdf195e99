#if NET
using System.Numerics;
#endif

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
    public static implicit operator Vec2(Vector2 vector) => new(vector.X, vector.Y);

    /// <summary>The same vector.</summary>
    public static implicit operator Vector2(Vec2 vector) => new(vector.X, vector.Y);

    // A parameter by value wins a tie against one with `in`, so `vector == default` is not ambiguous.

    /// <summary>The sum.</summary>
    public static Vector2 operator +(Vec2 a, in Vector2 b) => (Vector2)a + b;

    /// <summary>The sum.</summary>
    public static Vector2 operator +(in Vector2 a, Vec2 b) => a + (Vector2)b;

    /// <summary>The difference.</summary>
    public static Vector2 operator -(Vec2 a, in Vector2 b) => (Vector2)a - b;

    /// <summary>The difference.</summary>
    public static Vector2 operator -(in Vector2 a, Vec2 b) => a - (Vector2)b;

    /// <summary>Whether both coordinates are equal.</summary>
    public static bool operator ==(Vec2 a, in Vector2 b) => (Vector2)a == b;

    /// <summary>Whether both coordinates are equal.</summary>
    public static bool operator ==(in Vector2 a, Vec2 b) => a == (Vector2)b;

    /// <summary>Whether a coordinate differs.</summary>
    public static bool operator !=(Vec2 a, in Vector2 b) => (Vector2)a != b;

    /// <summary>Whether a coordinate differs.</summary>
    public static bool operator !=(in Vector2 a, Vec2 b) => a != (Vector2)b;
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
    public static Vec2 FromAngle(float angle) => new Pose(0, 0, angle).GetDirection();

    /// <inheritdoc/>
    public readonly bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

    /// <inheritdoc/>
    public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);

    /// <inheritdoc/>
    public override readonly int GetHashCode() => unchecked((X.GetHashCode() * 397) ^ Y.GetHashCode());

    /// <inheritdoc/>
    public override readonly string ToString() => Wording.Format("({0}, {1})", X, Y);
}
