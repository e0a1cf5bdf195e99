namespace Graze2D;

/// <summary>
/// How to read an image. With only its size set, it is all of an RGBA or BGRA image, and every pixel that is not fully
/// transparent is solid.
/// </summary>
public struct SpriteLayout(int width, int height)
{
    /// <summary>Of the whole image, in pixels.</summary>
    public int Width { get; set; } = width;

    /// <summary>Of the whole image, in pixels.</summary>
    public int Height { get; set; } = height;

    /// <summary>The bytes from one pixel to the next; 0 means 4. Give 1 for alpha alone.</summary>
    public int PixelStride { get; set; }

    /// <summary>The bytes from one row to the next; 0 means packed.</summary>
    public int RowStride { get; set; }

    /// <summary>Whether alpha is the first byte of a pixel, not the last.</summary>
    public bool AlphaFirst { get; set; }

    /// <summary>The left of the part to use. Zero in all four source values means the whole image.</summary>
    public int SourceX { get; set; }

    /// <summary>The top of the part to use.</summary>
    public int SourceY { get; set; }

    /// <summary>The width of the part to use.</summary>
    public int SourceWidth { get; set; }

    /// <summary>The height of the part to use.</summary>
    public int SourceHeight { get; set; }

    /// <summary>A pixel is solid if its alpha is above this.</summary>
    public byte Threshold { get; set; }

    /// <summary>
    /// The point of the source rectangle that a pose places and turns about. A flip does not move it.
    /// </summary>
    public Vec2 Origin { get; set; }

    /// <summary>Whether the source rectangle's left and right are swapped.</summary>
    public bool FlipX { get; set; }

    /// <summary>Whether its top and bottom are swapped.</summary>
    public bool FlipY { get; set; }

    internal readonly unsafe graze_sprite ToRaw() => new()
    {
        size = (uint)sizeof(graze_sprite),
        flags = (FlipX ? GRAZE_SPRITE_FLIP_X : 0)
            | (FlipY ? GRAZE_SPRITE_FLIP_Y : 0)
            | (AlphaFirst ? GRAZE_SPRITE_ALPHA_FIRST : 0),
        width = Guard.NotNegative(Width, nameof(Width)),
        height = Guard.NotNegative(Height, nameof(Height)),
        pixel_stride = Guard.NotNegative(PixelStride, nameof(PixelStride)),
        row_stride = Guard.NotNegative(RowStride, nameof(RowStride)),
        source_x = Guard.NotNegative(SourceX, nameof(SourceX)),
        source_y = Guard.NotNegative(SourceY, nameof(SourceY)),
        source_width = Guard.NotNegative(SourceWidth, nameof(SourceWidth)),
        source_height = Guard.NotNegative(SourceHeight, nameof(SourceHeight)),
        threshold = Threshold,
        origin = Origin,
    };
}
