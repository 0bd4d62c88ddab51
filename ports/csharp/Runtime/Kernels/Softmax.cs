#nullable enable

namespace Gai
{
    /// <summary>The pick among scored actions (spec 2.6), with room for a fixed number of them.</summary>
    internal sealed class Softmax
    {
        public const double DefaultTemperature = 0.14;

        private readonly double[] _weights;
        private double _total;

        public Softmax(int count)
        {
            Scores = new double?[count];
            _weights = new double[count];
        }

        /// <summary>The input of a pick: each action's score, or null if it is gated.</summary>
        public double?[] Scores { get; }

        /// <summary>The chance that an action had in the last pick.</summary>
        public double Probability(int action) => _total > 0 ? _weights[action] / _total : 0;

        /// <summary>The index of the picked action, or -1 if none is open.</summary>
        public int Pick(double temperature, double draw)
        {
            Weigh(temperature);
            double threshold = draw * _total;
            double sum = 0;
            for (int i = 0; i < _weights.Length; i++)
            {
                sum += _weights[i];
                if (sum > threshold)
                {
                    return i;
                }
            }
            return -1;
        }

        private void Weigh(double temperature)
        {
            int best = FirstBest();
            _total = 0;
            for (int i = 0; i < _weights.Length; i++)
            {
                _weights[i] = i == best ? 1
                    : temperature > 0 && Scores[i] is double score ? Arithmetic.Exp((score - Scores[best]!.Value) / temperature)
                    : 0;
                _total += _weights[i];
            }
        }

        private int FirstBest()
        {
            int best = -1;
            for (int i = 0; i < Scores.Length; i++)
            {
                if (Scores[i].HasValue && (best < 0 || Scores[i] > Scores[best]))
                {
                    best = i;
                }
            }
            return best;
        }
    }
}
