#nullable enable

namespace Gai
{
    /// <summary>How a verb or a tree stands.</summary>
    public enum Status
    {
        /// <summary>Not started. From a verb, this counts as a failure.</summary>
        Idle,

        /// <summary>Under way, and to be ticked again.</summary>
        Running,

        /// <summary>Ended well.</summary>
        Success,

        /// <summary>Ended badly.</summary>
        Failure,
    }

    /// <summary>How JSON spells a <see cref="Status"/>.</summary>
    internal static class StatusText
    {
        private static readonly string[] Words = { "idle", "running", "success", "failure" };

        public static string Write(Status status) => Words[(int)status];

        public static Status Read(Field word) => (Status)word.IndexIn(Words, "status");
    }
}
