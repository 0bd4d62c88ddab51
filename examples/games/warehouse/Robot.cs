using Gai;

namespace Warehouse;

/// <summary>A robot. If its battery runs out on a trip, it is stranded for the rest of the shift.</summary>
internal sealed class Robot(Floor floor, double battery)
{
    private const double DrainPerSecond = 0.008;
    private const double ChargePerSecond = 0.03;

    private Order? _order;
    private double _driven;

    public static Bindings<Robot> Bindings { get; } = new Bindings<Robot>()
        .Sensor("battery", robot => robot.Battery)
        .Sensor("orders", robot => robot.OpenOrders)
        .Verb("fetch", (robot, call) => robot.Fetch(call.DeltaTime))
        .Verb("charge", (robot, call) => robot.Charge(call.DeltaTime), halt: (robot, target) => robot.Unplug());

    public Dictionary<string, double> Stats { get; } = new() { ["delivered"] = 0, ["late"] = 0, ["stranded"] = 0 };

    public bool Stranded => Battery <= 0;

    private double Battery { get; set; } = battery;

    /// <summary>The waiting orders, and the one that this robot has taken.</summary>
    private int OpenOrders => floor.Orders.Count + (_order == null ? 0 : 1);

    /// <summary>The game's present AI: between trips, charge to full if the battery is low.</summary>
    public void FollowScript(double seconds)
    {
        bool charges = floor.Charging == this || (_order == null && Battery < 0.3);
        _ = charges ? Charge(seconds) : Fetch(seconds);
    }

    private Status Fetch(double seconds)
    {
        if (OpenOrders == 0)
        {
            return Status.Failure;
        }
        _order ??= floor.Orders.Dequeue();
        _driven += seconds;
        Battery -= DrainPerSecond * seconds;
        if (Stranded)
        {
            Stats["stranded"] = 1;
            return Status.Failure;
        }
        if (_driven < _order.Trip)
        {
            return Status.Running;
        }
        Stats["delivered"]++;
        Stats["late"] += floor.Time > _order.Due ? 1 : 0;
        _order = null;
        _driven = 0;
        return Status.Success;
    }

    private Status Charge(double seconds)
    {
        floor.Charging ??= this;
        if (floor.Charging != this)
        {
            return Status.Failure;
        }
        Battery = Math.Min(1, Battery + ChargePerSecond * seconds);
        if (Battery < 1)
        {
            return Status.Running;
        }
        Unplug();
        return Status.Success;
    }

    private void Unplug() => floor.Charging = null;
}
