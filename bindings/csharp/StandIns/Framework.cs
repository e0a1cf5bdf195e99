// Just enough of XNA's API for the tests to compile and run the XNA sources and the sample without a window.
using System;

namespace Microsoft.Xna.Framework
{
    public struct Vector2
    {
        public float X, Y;

        public Vector2(float x, float y) { X = x; Y = y; }

        public static Vector2 Zero => new Vector2(0, 0);
        public static Vector2 One => new Vector2(1, 1);
        public static Vector2 UnitY => new Vector2(0, 1);

        public static Vector2 Reflect(Vector2 a, Vector2 normal) => a - (normal * (2 * ((a.X * normal.X) + (a.Y * normal.Y))));

        public static Vector2 operator -(Vector2 a) => new Vector2(-a.X, -a.Y);
        public static Vector2 operator /(Vector2 a, float divisor) => new Vector2(a.X / divisor, a.Y / divisor);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.X + b.X, a.Y + b.Y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.X - b.X, a.Y - b.Y);
        public static Vector2 operator *(Vector2 a, float factor) => new Vector2(a.X * factor, a.Y * factor);
        public static bool operator ==(Vector2 a, Vector2 b) => a.X == b.X && a.Y == b.Y;
        public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);

        public float Length() => (float)Math.Sqrt((X * X) + (Y * Y));
        public override bool Equals(object obj) => obj is Vector2 && this == (Vector2)obj;
        public override int GetHashCode() => X.GetHashCode() + Y.GetHashCode();
        public override string ToString() => $"({X}, {Y})";
    }

    public struct Point
    {
        public int X, Y;

        public Point(int x, int y) { X = x; Y = y; }
    }

    public struct Rectangle
    {
        public int X, Y, Width, Height;

        public Rectangle(int x, int y, int width, int height) { X = x; Y = y; Width = width; Height = height; }

        public int Left => X;
        public int Top => Y;
        public int Right => X + Width;
        public int Bottom => Y + Height;

        public static bool operator ==(Rectangle a, Rectangle b) =>
            a.X == b.X && a.Y == b.Y && a.Width == b.Width && a.Height == b.Height;
        public static bool operator !=(Rectangle a, Rectangle b) => !(a == b);

        public bool Intersects(Rectangle other) =>
            Left < other.Right && Right > other.Left && Top < other.Bottom && Bottom > other.Top;
        public override bool Equals(object obj) => obj is Rectangle && this == (Rectangle)obj;
        public override int GetHashCode() => X ^ Y ^ Width ^ Height;
    }

    public struct Color
    {
        private readonly uint packed;

        public Color(int r, int g, int b, int a = 255) { packed = (uint)(r | (g << 8) | (b << 16) | (a << 24)); }

        public static Color White => new Color(255, 255, 255);

        public byte A => (byte)(packed >> 24);

        public static Color operator *(Color color, float factor) => new Color(
            (int)((byte)color.packed * factor), (int)((byte)(color.packed >> 8) * factor),
            (int)((byte)(color.packed >> 16) * factor), (int)(color.A * factor));
    }
}
