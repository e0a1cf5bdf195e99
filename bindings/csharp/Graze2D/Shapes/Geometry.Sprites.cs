namespace Graze2D;

public unsafe partial class Geometry
{
    /// <summary>
    /// A pixel-perfect mask: exactly the solid pixels, as squares of side 1, at any pose. <paramref name="pixels"/> is the whole image,
    /// such as a byte[], a uint[] or XNA's Color[], and is not kept. With no solid pixel it meets nothing.
    /// </summary>
    public static Geometry Mask<TPixel>(TPixel[] pixels, SpriteLayout layout)
        where TPixel : struct
    {
        using var image = PinnedImage.Of(pixels);
        graze_sprite sprite = layout.ToRaw();
        ulong handle;
        Guard.Check(graze_mask_create(image.Bytes, image.ByteCount, &sprite, &handle));
        return new(handle);
    }

    /// <summary>
    /// A polygon with few corners, within <paramref name="tolerance"/> pixels of the mask. Every island and hole stays.
    /// </summary>
    public static Geometry Silhouette<TPixel>(TPixel[] pixels, SpriteLayout layout, float tolerance)
        where TPixel : struct
    {
        using var image = PinnedImage.Of(pixels);
        graze_sprite sprite = layout.ToRaw();
        ulong handle;
        Guard.Check(graze_silhouette_create(image.Bytes, image.ByteCount, &sprite, tolerance, &handle));
        return new(handle);
    }

    /// <summary>
    /// The points and ring sizes of <see cref="Silhouette"/>, to save or to hand to a physics engine.
    /// </summary>
    public static Vec2[] TraceSilhouette<TPixel>(
        TPixel[] pixels, SpriteLayout layout, float tolerance, out int[] ringSizes)
        where TPixel : struct
    {
        using var image = PinnedImage.Of(pixels);
        graze_sprite sprite = layout.ToRaw();
        var points = new Results<Vec2>(256);
        var rings = new Results<int>();
        uint pointTotal, ringTotal;
        do
        {
            fixed (Vec2* firstPoint = points.Buffer)
            fixed (int* firstRing = rings.Buffer)
            {
                Guard.Check(graze_silhouette_trace(
                    image.Bytes, image.ByteCount, &sprite, tolerance,
                    (graze_vec2*)firstPoint, points.Capacity, &pointTotal,
                    (uint*)firstRing, rings.Capacity, &ringTotal));
            }
        }
        while (!(points.Accept(pointTotal) & rings.Accept(ringTotal)));
        ringSizes = rings.ToArray();
        return points.ToArray();
    }
}
