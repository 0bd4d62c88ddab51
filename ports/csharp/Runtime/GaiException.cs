#nullable enable

using System;

namespace Gai
{
    /// <summary>Bad input was refused, and nothing has changed. The message is "place: cause".</summary>
    public sealed class GaiException : Exception
    {
        internal GaiException(string place, string cause) : base(place + ": " + cause)
        {
            Place = place;
            Cause = cause;
        }

        /// <summary>The argument, path or line at fault, such as <c>actions[2].gene</c>.</summary>
        public string Place { get; }

        internal string Cause { get; }
    }
}
