using Gai;

namespace Warehouse;

/// <summary>The warehouse as a recording shows it, in metres. The dock is at (0, 0), and robots drive a metre a second.</summary>
internal static class Map
{
    private const double ChargerX = -3;

    private static readonly double[] AisleYs = [-3, -1, 1, 3];

    public static MapShape[] Shapes { get; } =
    [
        .. Enumerable.Range(-2, 5).Select(row => MapShape.Box(0.8, 2 * row - 0.4, 14, 2 * row + 0.4, "peru", "shelves")),
        MapShape.Box(-1.5, -2, 0.5, 2, "silver", "dock"),
        MapShape.Ring(ChargerX, 0, 0.7, "seagreen", "charger"),
    ];

    /// <summary>Where a robot is. On a trip it drives to its order's aisle, along that to the shelf, and back.</summary>
    public static (double X, double Y) PlaceOf(Robot robot, int index)
    {
        if (robot.IsCharging)
        {
            return (ChargerX, 0);
        }
        if (robot.Order is not Order order)
        {
            return (-0.8, index - 1.5);
        }
        double aisleY = AisleYs[(int)order.Trip % AisleYs.Length];
        double fromDock = Math.Min(robot.Driven, order.Trip - robot.Driven);
        double across = Math.Min(fromDock, Math.Abs(aisleY));
        return (fromDock - across, Math.Sign(aisleY) * across);
    }
}
