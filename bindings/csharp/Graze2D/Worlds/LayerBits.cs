namespace Graze2D;

/// <summary>Lets a game name its layers with an enum, such as <c>[Flags] enum Layer { Wall = 1, Enemy = 2, Shot = 4 }</c>.</summary>
public static unsafe class LayerBits
{
    /// <summary>The bits of a value, as layers are given everywhere. It makes no garbage.</summary>
    /// <exception cref="ArgumentException">The enum counts 0, 1, 2, 3, where it should have a bit for each layer.</exception>
    public static ulong Of<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => Known<TLayers>.AreBits
            ? Bits(layers)
            : throw new ArgumentException(
                $"Give the members of {typeof(TLayers).Name} the values 1, 2, 4, 8 and so on, and mark it with [Flags].", nameof(layers));

    /// <summary>For the layers that something is on, where 0 would silently mean the default.</summary>
    internal static ulong OfSome<TLayers>(TLayers layers)
        where TLayers : unmanaged, Enum => Of(layers) is not 0 and ulong bits
            ? bits
            : throw new ArgumentException($"{typeof(TLayers).Name}.{layers} is 0, which is no layer. The first layer is 1.", nameof(layers));

    private static ulong Bits<TLayers>(TLayers layers)
        where TLayers : unmanaged => sizeof(TLayers) switch
        {
            1 => *(byte*)&layers,
            2 => *(ushort*)&layers,
            4 => *(uint*)&layers,
            _ => *(ulong*)&layers,
        };

    private static class Known<TLayers>
        where TLayers : unmanaged, Enum
    {
        public static readonly bool AreBits = typeof(TLayers).IsDefined(typeof(FlagsAttribute), false)
#if NET
            || Array.TrueForAll(Enum.GetValues<TLayers>(), IsOneBit);
#else
            || Array.TrueForAll((TLayers[])Enum.GetValues(typeof(TLayers)), IsOneBit);
#endif

        private static bool IsOneBit(TLayers layer) => (Bits(layer) & (Bits(layer) - 1)) == 0;
    }
}
