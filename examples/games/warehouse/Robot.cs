using Gai;

namespace Warehouse;

/// <summary>A robot. If its battery runs out on a trip, it is stranded for the rest of the shift.</summary>
internal sealed class Robot(Floor floor, double battery)
{
    private const double DrainPerSecond = 0.008;
    private const double ChargePerSecond = 0.03;

    public static Bindings<Robot> Bindings { get; } = new Bindings<Robot>()
        .Sensor("battery", robot => robot.Battery)
        .Sensor("orders", robot => robot.OpenOrders)
        .Verb("fetch", (robot, call) => robot.Fetch(call.DeltaTime))
        .Verb("charge", (robot, call) => robot.Charge(call.DeltaTime), halt: (robot, target) => robot.Unplug());

    public Dictionary<string, double> Stats { get; } = new() { ["delivered"] = 0, ["late"] = 0, ["stranded"] = 0 };

    public bool Stranded => Battery <= 0;

    public bool IsCharging => floor.Charging == this;

    /// <summary>The order that the robot has taken, or null.</summary>
    public Order? Order { get; private set; }

    /// <summary>The seconds of that order's trip that are done.</summary>
    public double Driven { get; private set; }

    private double Battery { get; set; } = battery;

    /// <summary>The waiting orders, and the one that this robot has taken.</summary>
    private int OpenOrders => floor.Orders.Count + (Order == null ? 0 : 1);

    /// <summary>The game's present AI: between trips, charge to full if the battery is low.</summary>
    public void FollowScript(double seconds)
    {
        bool charges = IsCharging || (Order == null && Battery < 0.3);
        _ = charges ? Charge(seconds) : Fetch(seconds);
    }

    private Status Fetch(double seconds)
    {
        if (OpenOrders == 0)
        {
            return Status.Failure;
        }
        Order ??= floor.Orders.Dequeue();
        Driven += seconds;
        Battery -= DrainPerSecond * seconds;
        if (Stranded)
        {
            Stats["stranded"] = 1;
            return Status.Failure;
        }
        if (Driven < Order.Trip)
        {
            return Status.Running;
        }
        Stats["delivered"]++;
        Stats["late"] += floor.Time > Order.Due ? 1 : 0;
        Order = null;
        Driven = 0;
        return Status.Success;
    }

    private Status Charge(double seconds)
    {
        floor.Charging ??= this;
        if (!IsCharging)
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
