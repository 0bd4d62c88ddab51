#nullable enable

using Gai.Unity;
using UnityEngine;

namespace Gai.Samples
{
    /// <summary>Wanders around its post, and chases an intruder or retreats as its genes incline it.</summary>
    public sealed class Guard : GumpAgentBehaviour<Guard>
    {
        private const float SightRange = 8;
        private const float PostRadius = 4;

        private static readonly Bindings<Guard> Shared = new Bindings<Guard>()
            .Sensor("seesIntruder", guard => guard.SeesIntruder ? 1 : 0)
            .Verb("wander", (guard, call) => guard.Wander(call))
            .Verb("chase", (guard, call) => guard.intruder != null ? guard.Walk(guard.intruder.position, call) : Status.Failure)
            .Verb("goHome", (guard, call) => guard.Walk(guard._post, call));

        [SerializeField]
        private Transform? intruder = null;

        private Vector3 _post;
        private Vector3 _waypoint;

        /// <inheritdoc/>
        protected override Bindings<Guard> Bindings => Shared;

        private bool SeesIntruder => intruder != null && Vector3.Distance(transform.position, intruder.position) < SightRange;

        private static float Offset(VerbCall call) => (float)(2 * call.Draw() - 1) * PostRadius;

        private void Awake() => _post = _waypoint = transform.position;

        private Status Wander(VerbCall call)
        {
            if (call.First)
            {
                _waypoint = _post + new Vector3(Offset(call), 0, Offset(call));
            }
            return Walk(_waypoint, call);
        }

        /// <summary>Moves at the speed in the verb's first argument, and succeeds on arrival.</summary>
        private Status Walk(Vector3 goal, VerbCall call)
        {
            transform.position = Vector3.MoveTowards(transform.position, goal, (float)(call.Arg(0) * call.DeltaTime));
            return Vector3.Distance(transform.position, goal) < 0.1f ? Status.Success : Status.Running;
        }
    }
}
