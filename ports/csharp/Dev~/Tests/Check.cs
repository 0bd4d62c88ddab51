using System;
using System.Collections.Generic;

namespace Gai.Tests
{
    /// <summary>Assertions.</summary>
    internal static class Check
    {
        public static void True(bool condition, string claim)
        {
            if (!condition)
            {
                throw new InvalidOperationException("not true: " + claim);
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected <{expected}>, got <{actual}>");

        public static void SameBits(double expected, double actual, string subject) =>
            True(BitConverter.DoubleToInt64Bits(expected) == BitConverter.DoubleToInt64Bits(actual), $"{subject} has the right bits");

        public static void Refused(string message, Action action) => Equal(message, Throws<GaiException>(action).Message);

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }
    }
}
