using System.Runtime.InteropServices;

namespace Graze2D;

/// <summary>An array of any plain pixel type, held still as bytes.</summary>
internal readonly unsafe struct PinnedImage(GCHandle pin, uint byteCount) : IDisposable
{
    public byte* Bytes => (byte*)pin.AddrOfPinnedObject();

    public uint ByteCount => byteCount;

    public static PinnedImage Of<TPixel>(TPixel[] pixels)
        where TPixel : struct
    {
        Library.Require();
        long length = Guard.NotNull(pixels, nameof(pixels)).Length;
#if NET
        length *= System.Runtime.CompilerServices.Unsafe.SizeOf<TPixel>();
#else
        length *= Marshal.SizeOf(typeof(TPixel));
#endif
        return length <= uint.MaxValue
            ? new(GCHandle.Alloc(pixels, GCHandleType.Pinned), (uint)length)
            : throw new ArgumentException("An image must be smaller than 4 GB.", nameof(pixels));
    }

    public void Dispose() => pin.Free();
}
