using System;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

namespace Zombies;

/// <summary>
/// WASD walks, the left mouse button shoots, the right one fires the laser, and Tab shows the outlines.
/// </summary>
internal sealed class ZombieGame : Game
{
    private const int MostZombies = 12;

    private readonly Random random = new();
    private Arena arena = new();
    private SpriteBatch batch;
    private Renderer renderer;

    private ZombieGame()
    {
        _ = new GraphicsDeviceManager(this)
        {
            PreferredBackBufferWidth = Arena.Bounds.Width,
            PreferredBackBufferHeight = Arena.Bounds.Height,
        };
        IsMouseVisible = true;
    }

    public static void Main()
    {
        using var game = new ZombieGame();
        game.Run();
    }

    protected override void LoadContent()
    {
        batch = new SpriteBatch(GraphicsDevice);
        renderer = new Renderer(GraphicsDevice);
    }

    protected override void UnloadContent()
    {
        batch.Dispose();
        renderer.Dispose();
        arena.Dispose();
    }

    protected override void Update(GameTime gameTime)
    {
        if (arena.Player.Health <= 0)
        {
            arena.Dispose();
            arena = new Arena();
        }

        if (arena.Zombies.Count < MostZombies && random.Next(40) == 0)
        {
            var position = new Vector2(random.Next(2) == 0 ? 50 : 750, random.Next(50, 430));
            var scale = new Vector2(random.Next(3, 7), random.Next(3, 7));
            arena.AddZombie(position, scale, random.Next(2) == 0 ? SpriteEffects.None : SpriteEffects.FlipVertically);
        }

        MouseState mouse = Mouse.GetState();
        arena.Update(new Controls
        {
            Walk = new Vector2(Axis(Keys.A, Keys.D), Axis(Keys.W, Keys.S)),
            Target = new Vector2(mouse.X, mouse.Y),
            Fire = mouse.LeftButton == ButtonState.Pressed,
            Laser = mouse.RightButton == ButtonState.Pressed,
        });
        Window.Title = $"Health {arena.Player.Health}, ammo {arena.Player.Ammo}";
    }

    protected override void Draw(GameTime gameTime)
    {
        GraphicsDevice.Clear(new Color(24, 24, 28));
        batch.Begin(samplerState: SamplerState.PointClamp);
        renderer.Draw(batch, arena, IsDown(Keys.Tab));
        batch.End();
    }

    private static bool IsDown(Keys key) => Keyboard.GetState().IsKeyDown(key);

    private static int Axis(Keys less, Keys more) => (IsDown(more) ? 1 : 0) - (IsDown(less) ? 1 : 0);
}
