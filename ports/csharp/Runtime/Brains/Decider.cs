#nullable enable

using System;
using System.Linq;

namespace Gai
{
    /// <summary>Scores one agent's actions, picks an intent, and remembers why (spec 5.5).</summary>
    internal sealed class Decider
    {
        private readonly Blueprint _blueprint;
        private readonly Inputs _inputs;
        private readonly ScoreTerms[] _terms;
        private readonly Softmax _softmax;
        private readonly double _orderStrength;
        private double? _lastDraw;

        public Decider(Blueprint blueprint, Inputs inputs, uint seed)
        {
            _blueprint = blueprint;
            _inputs = inputs;
            _terms = new ScoreTerms[blueprint.Actions.Length];
            _softmax = new Softmax(_terms.Length);
            _orderStrength = ScoreTerms.OrderStrength(inputs.Genes[blueprint.GeneIds.IndexOf("teamwork")]);
            Stream = new RandomStream(seed);
        }

        public RandomStream Stream { get; }

        public Intent Decide(string? order)
        {
            // A sensor that throws must not leave an explanation that mixes two decisions.
            _lastDraw = null;
            for (int i = 0; i < _terms.Length; i++)
            {
                bool open = _inputs.IsOpen(_blueprint.Actions[i]);
                _terms[i] = open ? Score(_blueprint.Actions[i], _blueprint.ActionNames[i] == order) : default;
                _softmax.Scores[i] = open ? _terms[i].Score : null;
            }
            _lastDraw = Stream.Draw();
            int picked = _softmax.Pick(_blueprint.Temperature, _lastDraw.Value);
            Intent intent = picked < 0 ? Intent.None : new Intent(picked, TargetOf(_blueprint.Actions[picked]));
            _inputs.Track?.Decision(intent, _lastDraw.Value, _softmax);
            return intent;
        }

        public Explanation? Explain() =>
            _lastDraw is double draw ? new Explanation(draw, _terms.Select(ExplainAction).ToArray()) : null;

        private ActionExplanation ExplainAction(ScoreTerms terms, int action) =>
            new ActionExplanation(_blueprint.ActionNames[action], _softmax.Scores[action].HasValue, terms, _softmax.Probability(action));

        private ScoreTerms Score(ActionSpec action, bool ordered) => new ScoreTerms(
            _inputs.Genes[action.Gene],
            ordered ? _orderStrength : 0,
            _inputs.Evaluate(action.Smell),
            _inputs.Evaluate(action.Demand),
            _inputs.Evaluate(action.Personal),
            _inputs.Evaluate(action.Bias));

        private int TargetOf(ActionSpec action)
        {
            double reading = action.TargetSensor is int sensor ? _inputs.Reading(sensor) : -1;
            return reading < 0 ? -1 : (int)Math.Min(reading, int.MaxValue);
        }
    }
}
