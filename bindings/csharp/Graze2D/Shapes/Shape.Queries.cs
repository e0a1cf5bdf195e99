namespace Graze2D;

public readonly unsafe partial struct Shape
{
    /// <summary>Whether the shapes are apart, touching or overlapping. The answer is exact.</summary>
    public Relation Relate(Shape other)
    {
        graze_shape raw = Load();
        uint relation;
        Guard.Check(graze_relate(&raw, &other.Raw, &relation), this, other);
        return (Relation)relation;
    }

    /// <summary>Whether the shapes do more than touch, as in XNA's Rectangle.Intersects.</summary>
    public bool Overlaps(Shape other) => Relate(other) == Relation.Overlapping;

    /// <summary>Whether the shapes share any point: they touch or overlap.</summary>
    public bool Meets(Shape other) => Relate(other) != Relation.Apart;

    /// <summary>Whether every point of <paramref name="inner"/> belongs to this shape, outline included.</summary>
    public bool Contains(Shape inner)
    {
        graze_shape raw = Load();
        uint contains;
        Guard.Check(graze_contains(&raw, &inner.Raw, &contains), this, inner);
        return contains != 0;
    }

    /// <summary>Whether <paramref name="point"/> belongs to this shape, outline included.</summary>
    public bool Contains(Vec2 point) => Meets(Point(point));

    /// <summary>The distance to <paramref name="other"/>, with the nearest point of each shape.</summary>
    public Gap GapTo(Shape other)
    {
        graze_shape raw = Load();
        Gap gap;
        Guard.Check(graze_distance(&raw, &other.Raw, &gap.Raw), this, other);
        return gap;
    }

    /// <summary>Whether the shapes are no farther apart than <paramref name="distance"/>. Exact, and cheaper than measuring.</summary>
    public bool IsWithin(Shape other, float distance)
    {
        graze_shape raw = Load();
        uint within;
        Guard.Check(graze_within_distance(&raw, &other.Raw, distance, &within), this, other);
        return within != 0;
    }

    /// <summary>The point of the surface that is nearest to <paramref name="point"/>, and the signed distance to it.</summary>
    public SurfacePoint NearestSurface(Vec2 point)
    {
        graze_shape raw = Load();
        SurfacePoint nearest;
        Guard.Check(graze_signed_distance((graze_vec2*)&point, &raw, &nearest.Raw), this);
        return nearest;
    }

    /// <summary>
    /// If the shapes overlap, gives the shortest move of this one that ends the overlap when it is added to the
    /// position.
    /// </summary>
    public bool TryPushOut(Shape obstacle, out Vec2 move) => TryPushOut(obstacle, out move, out _);

    /// <summary>
    /// Also says whether the search was complete. Among very intricate shapes it may stop at a longer move, which still
    /// ends the overlap.
    /// </summary>
    public bool TryPushOut(Shape obstacle, out Vec2 move, out bool isShortest)
    {
        graze_shape raw = Load();
        graze_vec2 found;
        int status = graze_push_out(&raw, &obstacle.Raw, &found);
        Guard.Check(status, this, obstacle);
        move = found;
        isShortest = status != GRAZE_NOT_SHORTEST;
        return move != default(Vec2);
    }

    /// <summary>
    /// Moves this shape by <paramref name="motion"/>, and gives its first hit on <paramref name="target"/>. With area it hits where going on would
    /// overlap, so sliding is no hit; without, where it first touches.
    /// </summary>
    public bool TryCast(Vec2 motion, Shape target, out Hit hit)
    {
        graze_shape raw = Load();
        Hit found;
        Guard.Check(graze_cast(&raw, (graze_vec2*)&motion, &target.Raw, &found.Raw), this, target);
        return (hit = found).IsHit;
    }

    /// <summary>Gives the first hit on <paramref name="target"/> while both shapes move and turn, each about its own position.</summary>
    public bool TryCast(Motion motion, Shape target, Motion targetMotion, out Hit hit)
    {
        graze_shape raw = Load();
        Hit found;
        Guard.Check(graze_time_of_impact(&raw, &motion.Raw, &target.Raw, &targetMotion.Raw, &found.Raw), this, target);
        return (hit = found).IsHit;
    }

    /// <summary>Gives where the ray from <paramref name="origin"/> to <paramref name="origin"/> + <paramref name="motion"/> first hits this shape.</summary>
    public bool TryCastRay(Vec2 origin, Vec2 motion, out Hit hit)
    {
        graze_shape raw = Load();
        Hit found;
        Guard.Check(graze_cast_ray((graze_vec2*)&origin, (graze_vec2*)&motion, &raw, &found.Raw), this);
        return (hit = found).IsHit;
    }

    /// <summary>Lists where the shapes push on each other, if they are no farther apart than <paramref name="margin"/>.</summary>
    public Results<Contact> FindContacts(Shape other, Results<Contact> results, float margin = 0)
    {
        Guard.NotNull(results, nameof(results));
        graze_shape raw = Load();
        uint total;
        do
        {
            fixed (Contact* items = results.Buffer)
            {
                int status = graze_contacts(&raw, &other.Raw, margin, &items->Raw, results.Capacity, &total);
                Guard.Check(status, this, other);
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>
    /// Lists the cells of a tile map, or the children of a compound, that this shape meets, in rising order. Any other
    /// shape is one part, numbered 0.
    /// </summary>
    public Results<PartMatch> FindParts(Shape other, Results<PartMatch> results)
    {
        Guard.NotNull(results, nameof(results));
        graze_shape raw = Load();
        uint total;
        do
        {
            fixed (PartMatch* items = results.Buffer)
            {
                Guard.Check(graze_relate_parts(&raw, &other.Raw, &items->Raw, results.Capacity, &total), this, other);
            }
        }
        while (!results.Accept(total));
        return results;
    }

    /// <summary>Lists every point where the two outlines cross or touch.</summary>
    public Results<OutlineCrossing> FindCrossings(Shape other, Results<OutlineCrossing> results)
    {
        Guard.NotNull(results, nameof(results));
        graze_shape raw = Load();
        uint total;
        do
        {
            fixed (OutlineCrossing* items = results.Buffer)
            {
                int status = graze_outline_crossings(&raw, &other.Raw, &items->Raw, results.Capacity, &total);
                Guard.Check(status, this, other);
            }
        }
        while (!results.Accept(total));
        return results;
    }
}
