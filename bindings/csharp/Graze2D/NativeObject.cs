using System.Threading;

namespace Graze2D;

/// <summary>
/// Owns native memory. <see cref="Dispose"/> frees it at once, and otherwise the finalizer does. Either may happen on
/// any thread at any time: calls in flight finish first.
/// </summary>
public abstract class NativeObject : IDisposable
{
    private ulong handle;
    private int disposed;
    private long weight;

    private protected NativeObject() => Library.Require();

    /// <summary>Frees the native memory of an object that was never disposed.</summary>
    ~NativeObject() => Release();

    /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
    public bool IsDisposed => disposed != 0;

    internal ulong Handle
    {
        get => disposed == 0 ? handle : ThrowDisposed();
        private protected set => handle = value;
    }

    /// <summary>Frees the native memory. A second call does nothing.</summary>
    public void Dispose()
    {
        Release();
        GC.SuppressFinalize(this);
    }

    private protected abstract int Destroy(ulong id);

    /// <summary>
    /// Throws on an error, and keeps this object from being finalized before the call has its handle.
    /// </summary>
    private protected void Check(int status)
    {
        Guard.Check(status);
        GC.KeepAlive(this);
    }

    private protected void Check(int status, in Shape shape)
    {
        Guard.Check(status, shape);
        GC.KeepAlive(this);
    }

    /// <summary>Records how many native bytes this object holds now.</summary>
    private protected void Weigh(long bytes) => MemoryPressure.Change(bytes - Interlocked.Exchange(ref weight, bytes));

    private void Release()
    {
        // The handle is 0 if the constructor threw, perhaps because there is no library to call.
        if (Interlocked.Exchange(ref disposed, 1) == 0 && handle != 0)
        {
            _ = Destroy(handle);
            Weigh(0);
        }
    }

    private ulong ThrowDisposed() => throw new ObjectDisposedException(GetType().Name);
}
