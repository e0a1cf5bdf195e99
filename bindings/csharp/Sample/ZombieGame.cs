using System;
using System.IO;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

namespace Zombies;

/// <summary>The window and the input.</summary>
internal sealed class ZombieGame : Game
{
    private const int Zoom = 2;

    private static readonly string Folder = Path.Combine(AppContext.BaseDirectory, "Content");

    private readonly TmxMap map;
    private SpriteBatch batch;
    private Texture2D tiles;
    private Renderer renderer;
    private Mine mine;

    private ZombieGame(TmxMap map)
    {
        this.map = map;
        _ = new GraphicsDeviceManager(this)
        {
            PreferredBackBufferWidth = map.Columns * (int)map.TileSize.X * Zoom,
            PreferredBackBufferHeight = map.Rows * (int)map.TileSize.Y * Zoom,
        };
        IsMouseVisible = true;
    }

    public static void Main()
    {
        TmxMap map = TmxReader.Read(Path.Combine(Folder, "mine.tmx"));
        map.Warnings.ForEach(Console.Error.WriteLine);
        using var game = new ZombieGame(map);
        game.Run();
    }

    protected override void LoadContent()
    {
        Window.Title = "Find the gems. A and D run, W jumps, S drops, the mouse shoots and digs, and Tab shows the shapes.";
        using FileStream file = File.OpenRead(Path.Combine(Folder, "tiles.png"));
        tiles = Texture2D.FromStream(GraphicsDevice, file);
        batch = new SpriteBatch(GraphicsDevice);
        Restart();
    }

    protected override void UnloadContent()
    {
        batch.Dispose();
        tiles.Dispose();
        renderer.Dispose();
        mine.Dispose();
    }

    protected override void Update(GameTime gameTime)
    {
        if (mine.Player.Health <= 0 || mine.GemsLeft == 0)
        {
            Window.Title = mine.GemsLeft == 0 ? $"You found every gem in {mine.Frame / 60} seconds. Again!" : "The mine got you. Again!";
            Restart();
        }

        MouseState mouse = Mouse.GetState();
        mine.Update(new Controls
        {
            Run = (IsDown(Keys.D) ? 1 : 0) - (IsDown(Keys.A) ? 1 : 0),
            Jump = IsDown(Keys.W) || IsDown(Keys.Space),
            Drop = IsDown(Keys.S),
            Fire = mouse.LeftButton == ButtonState.Pressed,
            Target = new Vector2(mouse.X, mouse.Y) / Zoom,
        });
    }

    protected override void Draw(GameTime gameTime)
    {
        batch.Begin(samplerState: SamplerState.PointClamp, transformMatrix: Matrix.CreateScale(Zoom, Zoom, 1));
        renderer.Draw(batch, IsDown(Keys.Tab));
        batch.End();
    }

    private static bool IsDown(Keys key) => Keyboard.GetState().IsKeyDown(key);

    private void Restart()
    {
        renderer?.Dispose();
        mine?.Dispose();
        mine = new Mine(map);
        renderer = new Renderer(GraphicsDevice, tiles, mine);
    }
}
