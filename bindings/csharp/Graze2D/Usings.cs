// A game's build may compile these sources again: with GRAZE2D_XNA against its framework, in whose vectors they then
// speak, and with GRAZE2D_STATIC for a native library that is linked into the program. See Package/Assemblies.targets.
global using System;
global using System.Diagnostics;
global using Graze2D.Native;
global using static Graze2D.Native.NativeMethods;
#if GRAZE2D_XNA
global using SpanVector = Microsoft.Xna.Framework.Vector2;
global using Vec2 = Microsoft.Xna.Framework.Vector2;
#elif NET
global using SpanVector = System.Numerics.Vector2;
#endif

#if NET || NETSTANDARD
[assembly: System.Reflection.AssemblyMetadata("IsTrimmable", "True")]
#endif
