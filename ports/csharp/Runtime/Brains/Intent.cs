#nullable enable

namespace Gai
{
    /// <summary>The index of a chosen action, and its target.</summary>
    internal readonly struct Intent
    {
        public static readonly Intent None = new Intent(-1, -1);

        public Intent(int action, int target)
        {
            Action = action;
            Target = target;
        }

        public int Action { get; }

        public int Target { get; }

        public bool Exists => Action >= 0;

        public bool Is(Intent other) => Action == other.Action && Target == other.Target;
    }
}
