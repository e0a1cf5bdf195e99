namespace Graze2D.Native;

#pragma warning disable IDE1006 // The name is the C API's.
internal partial struct graze_vec2
{
    public static implicit operator Vec2(graze_vec2 raw) => new(raw.x, raw.y);

    public static implicit operator graze_vec2(Vec2 vector) => new() { x = vector.X, y = vector.Y };
}
