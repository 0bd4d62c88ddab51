namespace Warehouse;

/// <summary>A parcel to fetch: the seconds of driving that it takes, and when it is due.</summary>
internal sealed record Order(double Trip, double Due);

/// <summary>One shift in the warehouse. This file knows nothing of the lab.</summary>
internal sealed class Floor
{
    private const double ShiftSeconds = 600;
    private const double StepSeconds = 1;
    private const double SecondsAllowed = 60;

    private readonly Random _random;
    private readonly double _ordersPerMinute;

    public Floor(uint seed, int robots, double ordersPerMinute)
    {
        // Random drops the sign of its seed, so give it 31 bits.
        _random = new Random((int)(seed & int.MaxValue));
        _ordersPerMinute = ordersPerMinute;
        Robots = Enumerable.Range(0, robots).Select(_ => new Robot(this, 0.5 + _random.NextDouble() / 2)).ToArray();
    }

    public IReadOnlyList<Robot> Robots { get; }

    public Queue<Order> Orders { get; } = new();

    public double Time { get; private set; }

    /// <summary>The robot that is on the only charger.</summary>
    public Robot? Charging { get; set; }

    /// <summary>Plays the shift, with one mind for each robot. A mind takes the seconds in a step.</summary>
    public void Play(IReadOnlyList<Action<double>> minds)
    {
        for (; Time < ShiftSeconds; Time += StepSeconds)
        {
            if (_random.NextDouble() < _ordersPerMinute * StepSeconds / 60)
            {
                Orders.Enqueue(new Order(Trip: _random.Next(8, 30), Due: Time + SecondsAllowed));
            }
            for (int index = 0; index < Robots.Count; index++)
            {
                if (!Robots[index].Stranded)
                {
                    minds[index](StepSeconds);
                }
            }
        }
    }
}
