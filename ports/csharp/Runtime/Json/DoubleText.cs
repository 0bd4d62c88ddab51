#nullable enable

using System;
using System.Globalization;
using System.Linq;
using System.Numerics;

namespace Gai
{
    /// <summary>
    /// Exact conversion between doubles and decimal text. It is done in integers, because Mono's
    /// <c>double.Parse</c> gets the last bit of some numbers wrong.
    /// </summary>
    internal static class DoubleText
    {
        private const int FractionBits = 52;
        private const long HiddenBit = 1L << FractionBits;
        private const int MinBinaryExponent = -1074;
        private const long InfinityBits = 0x7FFL << FractionBits;

        // A tie between two doubles has at most 768 digits, so later ones matter only as zero or not.
        private const int MaxDigits = 800;

        private static readonly double[] ExactPowersOfTen =
        {
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
            1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        };

        private static readonly BigInteger[] PowersOfTen =
            Enumerable.Range(0, 64).Select(n => BigInteger.Pow(10, n)).ToArray();

        /// <summary>The double nearest to <c>digits * 10^exponent</c>, or infinity if that is too large.</summary>
        public static double FromDecimal(string digits, long exponent)
        {
            string significant = digits.TrimEnd('0');
            exponent += digits.Length - significant.Length;
            significant = significant.TrimStart('0');
            long magnitude = significant.Length + exponent;
            if (significant.Length == 0 || magnitude < -330)
            {
                return 0;
            }
            if (magnitude > 310)
            {
                return double.PositiveInfinity;
            }
            if (significant.Length > MaxDigits)
            {
                significant = significant.Substring(0, MaxDigits) + "1";
            }
            int scale = (int)(magnitude - significant.Length);
            return significant.Length <= 18
                ? Nearest(long.Parse(significant, CultureInfo.InvariantCulture), scale)
                : NearestExactly(BigInteger.Parse(significant, CultureInfo.InvariantCulture), scale);
        }

        /// <summary>At most 17 digits that read back as the same double, and the same ones on every runtime.</summary>
        public static string Format(double value)
        {
            if (!double.IsFinite(value))
            {
                return value.ToString(CultureInfo.InvariantCulture);
            }
            double size = Math.Abs(value);
            string text = size < HiddenBit && size == Math.Floor(size)
                ? ((long)size).ToString(CultureInfo.InvariantCulture)
                : FormatPositive(size);
            return BitConverter.DoubleToInt64Bits(value) < 0 ? "-" + text : text;
        }

        private static string FormatPositive(double value)
        {
            // Start too coarse and refine, so that the last bit of Log10 cannot change the text.
            int exponent = (int)Math.Floor(Math.Log10(value) + 1e-9) - 16;
            long digits = RoundToDigits(value, exponent);
            while (digits < 10_000_000_000_000_000)
            {
                digits = RoundToDigits(value, --exponent);
            }
            for (int dropped = 2; dropped > 0; dropped--)
            {
                long unit = (long)ExactPowersOfTen[dropped];
                long shorter = (digits + unit / 2) / unit;
                if (Nearest(shorter, exponent + dropped) == value)
                {
                    return Layout(shorter, exponent + dropped);
                }
            }
            return Layout(digits, exponent);
        }

        /// <summary>The whole number nearest to <c>value / 10^exponent</c>.</summary>
        private static long RoundToDigits(double value, int exponent)
        {
            long bits = BitConverter.DoubleToInt64Bits(value);
            int biased = (int)(bits >> FractionBits);
            long mantissa = (bits & (HiddenBit - 1)) | (biased == 0 ? 0 : HiddenBit);
            return RoundScaled(mantissa, -exponent, Math.Max(biased - 1, 0) + MinBinaryExponent);
        }

        private static string Layout(long digits, int exponent)
        {
            string text = digits.ToString(CultureInfo.InvariantCulture);
            int point = text.Length + exponent;
            text = text.TrimEnd('0');
            if (point is < -5 or > 21)
            {
                string mantissa = text.Length == 1 ? text : text.Insert(1, ".");
                return mantissa + "e" + (point - 1).ToString(CultureInfo.InvariantCulture);
            }
            if (point <= 0)
            {
                return "0." + new string('0', -point) + text;
            }
            return point < text.Length ? text.Insert(point, ".") : text.PadRight(point, '0');
        }

        private static double Nearest(long digits, int exponent)
        {
            if (digits > 2 * HiddenBit || Math.Abs(exponent) >= ExactPowersOfTen.Length)
            {
                return NearestExactly(digits, exponent);
            }
            // Both operands are exact, so the one rounding is the right one.
            return exponent < 0 ? digits / ExactPowersOfTen[-exponent] : digits * ExactPowersOfTen[exponent];
        }

        private static double NearestExactly(BigInteger digits, int exponent)
        {
            // The estimate errs low, and rises until the mantissa fits in 53 bits.
            double log2 = (BigInteger.Log10(digits) + exponent) / Math.Log10(2);
            int binaryExponent = Math.Max((int)Math.Floor(log2 - 1e-6) - FractionBits, MinBinaryExponent);
            long mantissa = RoundScaled(digits, exponent, -binaryExponent);
            while (mantissa > 2 * HiddenBit)
            {
                mantissa = RoundScaled(digits, exponent, -++binaryExponent);
            }
            // Adding the mantissa carries its hidden bit into the exponent field.
            long field = Math.Min(binaryExponent - MinBinaryExponent, 0x7FD);
            bool overflows = field < binaryExponent - MinBinaryExponent;
            return BitConverter.Int64BitsToDouble(overflows ? InfinityBits : (field << FractionBits) + mantissa);
        }

        /// <summary>The whole number nearest to <c>value * 10^tens * 2^twos</c>, with ties to even.</summary>
        private static long RoundScaled(BigInteger value, int tens, int twos)
        {
            BigInteger numerator = (value * PowerOfTen(Math.Max(tens, 0))) << Math.Max(twos, 0);
            BigInteger denominator = PowerOfTen(Math.Max(-tens, 0)) << Math.Max(-twos, 0);
            long quotient = (long)BigInteger.DivRem(numerator, denominator, out BigInteger remainder);
            int side = (remainder << 1).CompareTo(denominator);
            return side > 0 || (side == 0 && quotient % 2 == 1) ? quotient + 1 : quotient;
        }

        private static BigInteger PowerOfTen(int n) => n < PowersOfTen.Length ? PowersOfTen[n] : BigInteger.Pow(10, n);
    }
}
