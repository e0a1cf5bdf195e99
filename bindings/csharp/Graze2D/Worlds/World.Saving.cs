namespace Graze2D;

public sealed unsafe partial class World
{
    /// <summary>
    /// Creates a world from what <see cref="Save"/> gave. It accepts the same ids, and goes on with the same events. Owners are
    /// not saved: set them again, as by each body's user value.
    /// </summary>
    public static World Load(byte[] bytes)
    {
        fixed (byte* first = Guard.NotNull(bytes, nameof(bytes)))
        {
            return Load(first, bytes.Length);
        }
    }

#if NET
    /// <inheritdoc cref="Load(byte[])"/>
    public static World Load(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* first = bytes)
        {
            return Load(first, bytes.Length);
        }
    }
#endif

    /// <summary>The world as bytes, which load in this or any later version, on any platform. This is a query.</summary>
    public byte[] Save()
    {
        byte[] bytes = [];
        while (true)
        {
            ulong total;
            fixed (byte* first = bytes)
            {
                Check(graze_world_save(Handle, first, (ulong)bytes.Length, &total));
            }

            if (total == (ulong)bytes.Length)
            {
                return bytes;
            }

            bytes = new byte[total];
        }
    }

    private static World Load(byte* bytes, int count)
    {
        Library.Require();
        ulong handle;
        Guard.Check(graze_world_load(bytes, (ulong)count, &handle));
        return new(handle);
    }
}
