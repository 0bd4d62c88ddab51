#nullable enable

using System;
using System.Runtime.CompilerServices;

namespace Gai
{
    /// <summary>The arithmetic of spec section 1, which gives the same bits everywhere.</summary>
    internal static class Arithmetic
    {
        private const double P1 = 0.16666666666666602;
        private const double P2 = -0.0027777777777015593;
        private const double P3 = 6.613756321437934e-05;
        private const double P4 = -1.6533902205465252e-06;
        private const double P5 = 4.1381367970572385e-08;

        /// <summary>Unlike <c>Math.Clamp</c>, turns NaN into <paramref name="low"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Clamp(double x, double low, double high) => x > high ? high : x > low ? x : low;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Clamp01(double x) => Clamp(x, 0, 1);

        /// <summary>e^x for x of 0 or less. The last bit of <c>Math.Exp</c> depends on the platform.</summary>
        public static double Exp(double x)
        {
            if (x < -700)
            {
                return 0;
            }
            if (x > -1.0 / (1 << 28))
            {
                return 1 + x;
            }
            long k = (long)(1.4426950408889634 * x - 0.5);
            double hi = x - k * 0.6931471803691238;
            double lo = k * 1.9082149292705877e-10;
            double r = hi - lo;
            double t = r * r;
            double c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))));
            double twoToK = BitConverter.Int64BitsToDouble((k + 1023) << 52);
            return (1 - ((lo - (r * c) / (2 - c)) - hi)) * twoToK;
        }
    }
}
