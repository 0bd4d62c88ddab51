#nullable enable

namespace Gai
{
    /// <summary>
    /// Something on a recording's map that is not an agent. X runs right and y runs down. A colour is a CSS colour, and
    /// each label is listed once in the map's key. A number that is not finite, or a negative radius, is refused with a
    /// <see cref="GaiException"/>.
    /// </summary>
    public sealed class MapShape
    {
        private MapShape(string kind, double x, double y, double x2, double y2, double radius, string? colour, string? label)
        {
            Json["kind"] = kind;
            SetNumber(nameof(x), x);
            SetNumber(nameof(y), y);
            SetNumber(nameof(x2), x2);
            SetNumber(nameof(y2), y2);
            SetNumber(nameof(radius), radius >= 0 ? radius : throw new GaiException(nameof(radius), "must be 0 or more"));
            SetText(nameof(colour), colour);
            SetText(nameof(label), label);
        }

        internal JsonObject Json { get; } = new JsonObject();

        /// <summary>A filled rectangle with corners at (x, y) and (x2, y2).</summary>
        public static MapShape Box(double x, double y, double x2, double y2, string? colour = null, string? label = null) =>
            new MapShape("box", x, y, x2, y2, 0, colour, label);

        /// <summary>A line from (x, y) to (x2, y2).</summary>
        public static MapShape Line(double x, double y, double x2, double y2, string? colour = null, string? label = null) =>
            new MapShape("line", x, y, x2, y2, 0, colour, label);

        /// <summary>A filled circle about (x, y).</summary>
        public static MapShape Disc(double x, double y, double radius, string? colour = null, string? label = null) =>
            new MapShape("disc", x, y, 0, 0, radius, colour, label);

        /// <summary>The outline of a circle about (x, y).</summary>
        public static MapShape Ring(double x, double y, double radius, string? colour = null, string? label = null) =>
            new MapShape("ring", x, y, 0, 0, radius, colour, label);

        private void SetNumber(string key, double number)
        {
            if (double.IsNaN(number) || double.IsInfinity(number))
            {
                throw new GaiException(key, "must be a finite number");
            }
            if (number != 0)
            {
                Json[key] = number;
            }
        }

        private void SetText(string key, string? text)
        {
            if (!string.IsNullOrEmpty(text))
            {
                Json[key] = text;
            }
        }
    }
}
