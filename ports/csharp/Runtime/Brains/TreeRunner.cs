#nullable enable

using System;
using System.Runtime.ExceptionServices;

namespace Gai
{
    /// <summary>One agent's state for one node.</summary>
    internal struct NodeState
    {
        public Status Status;
        public double Progress;
        public double ReadyAt;
    }

    /// <summary>Ticks and halts one agent's trees (spec 4).</summary>
    internal sealed class TreeRunner
    {
        private readonly Blueprint _blueprint;
        private readonly IBoundAgent _agent;
        private readonly Inputs _inputs;
        private readonly double[] _args;
        private double _dt;

        public TreeRunner(Blueprint blueprint, IBoundAgent agent, Inputs inputs, uint verbSeed)
        {
            _blueprint = blueprint;
            _agent = agent;
            _inputs = inputs;
            _args = new double[blueprint.MostArgs];
            States = new NodeState[blueprint.Nodes.Count];
            VerbStream = new RandomStream(verbSeed);
        }

        /// <summary>By <see cref="Node.Slot"/>.</summary>
        public NodeState[] States { get; }

        public RandomStream VerbStream { get; }

        /// <summary>The intent whose tree was last ticked.</summary>
        public Intent Active { get; set; } = Intent.None;

        private Node ActiveRoot => _blueprint.Nodes[_blueprint.Actions[Active.Action].Root];

        /// <summary>Ticks the intent's tree, after halting the one that it displaces.</summary>
        public Status Run(Intent intent, double dt)
        {
            _inputs.Clock += dt;
            _dt = dt;
            if (!intent.Is(Active))
            {
                HaltActive();
                Active = intent;
            }
            return Active.Exists ? Tick(ActiveRoot) : Status.Idle;
        }

        /// <summary>Halts the active tree whole, even if halts throw, and then throws what the first one did.</summary>
        public void HaltEveryVerb()
        {
            ExceptionDispatchInfo? first = null;
            // Each try tells at least one verb more, so this ends.
            while (Active.Exists)
            {
                try
                {
                    HaltActive();
                }
                catch (Exception error)
                {
                    first ??= ExceptionDispatchInfo.Capture(error);
                }
            }
            first?.Throw();
        }

        private void HaltActive()
        {
            if (Active.Exists)
            {
                Halt(ActiveRoot);
            }
            Active = Intent.None;
        }

        private static Status Invert(Status result) => result switch
        {
            Status.Success => Status.Failure,
            Status.Failure => Status.Success,
            _ => result,
        };

        private Status Tick(Node node)
        {
            ref NodeState state = ref States[node.Slot];
            bool entering = state.Status != Status.Running;
            if (node.Parent != null)
            {
                // Set beforehand, so that if the game's code throws, the tree can still be halted and saved (spec 5.7).
                States[node.Parent.Slot].Status = Status.Running;
            }
            Status result = node.Kind switch
            {
                NodeKind.Verb => TickVerb(node, entering),
                NodeKind.Condition => _inputs.Passes(node.Test!) ? Status.Success : Status.Failure,
                NodeKind.Sequence => TickInTurn(node, Status.Success),
                NodeKind.Selector => TickInTurn(node, Status.Failure),
                NodeKind.Parallel => TickParallel(node, entering, ref state.Progress),
                NodeKind.Inverter => Invert(Tick(node.Children[0])),
                NodeKind.Repeat => TickRepeat(node, entering, ref state.Progress),
                NodeKind.Wait => TickWait(node, entering, ref state.Progress),
                NodeKind.Cooldown => TickCooldown(node, entering, ref state.ReadyAt),
                _ => TickTimeout(node, entering, ref state.Progress),
            };
            state.Status = result == Status.Running ? Status.Running : Status.Idle;
            state.Progress = result == Status.Running ? state.Progress : 0;
            return result;
        }

        private Status TickVerb(Node node, bool entering)
        {
            for (int i = 0; i < node.Args.Length; i++)
            {
                _args[i] = _inputs.Evaluate(node.Args[i]);
            }
            _inputs.Track?.Fold(_args, node.Args.Length);
            Status result = _agent.TickVerb(node.Verb, new VerbCall(_dt, Active.Target, entering, _args, node.Args.Length, VerbStream));
            result = result is Status.Running or Status.Success ? result : Status.Failure;
            _inputs.Track?.Verb(NumberOf(node), entering, result);
            return result;
        }

        /// <summary>A node's number in the active tree.</summary>
        private int NumberOf(Node node) => node.Slot - _blueprint.Actions[Active.Action].Root;

        /// <summary>A sequence or a selector, which goes on while its children give <paramref name="onward"/>.</summary>
        private Status TickInTurn(Node node, Status onward)
        {
            for (int i = node.Reactive ? 0 : ChildToResume(node); i < node.Children.Length; i++)
            {
                Status result = Tick(node.Children[i]);
                if (result != onward)
                {
                    HaltChildren(node, i + 1);
                    return result;
                }
            }
            return onward;
        }

        private int ChildToResume(Node node)
        {
            for (int i = 0; i < node.Children.Length; i++)
            {
                if (States[node.Children[i].Slot].Status == Status.Running)
                {
                    return i;
                }
            }
            return 0;
        }

        private Status TickParallel(Node node, bool entering, ref double need)
        {
            int count = node.Children.Length;
            need = entering ? Math.Floor(Amount(node, 1, count)) : need;
            int successes = CountChildren(node, Status.Success);
            int failures = CountChildren(node, Status.Failure);
            foreach (Node child in node.Children)
            {
                if (States[child.Slot].Status is Status.Idle or Status.Running)
                {
                    Status result = States[child.Slot].Status = Tick(child);
                    successes += result == Status.Success ? 1 : 0;
                    failures += result == Status.Failure ? 1 : 0;
                }
                if (successes >= need || failures > count - need)
                {
                    HaltChildren(node, 0);
                    return successes >= need ? Status.Success : Status.Failure;
                }
            }
            return Status.Running;
        }

        private int CountChildren(Node node, Status status)
        {
            int count = 0;
            foreach (Node child in node.Children)
            {
                count += States[child.Slot].Status == status ? 1 : 0;
            }
            return count;
        }

        private Status TickRepeat(Node node, bool entering, ref double timesLeft)
        {
            bool counted = node.Amount != null;
            if (entering && counted)
            {
                timesLeft = Math.Floor(Amount(node));
                if (timesLeft == 0)
                {
                    return Status.Success;
                }
            }
            return Tick(node.Children[0]) switch
            {
                Status.Failure => Status.Failure,
                Status.Success when counted => --timesLeft <= 0 ? Status.Success : Status.Running,
                _ => Status.Running,
            };
        }

        private Status TickWait(Node node, bool entering, ref double secondsLeft)
        {
            secondsLeft = (entering ? Amount(node) : secondsLeft) - _dt;
            return secondsLeft <= 0 ? Status.Success : Status.Running;
        }

        private Status TickTimeout(Node node, bool entering, ref double secondsLeft)
        {
            secondsLeft = entering ? Amount(node) : secondsLeft;
            if (secondsLeft <= 0)
            {
                Halt(node.Children[0]);
                return Status.Failure;
            }
            secondsLeft -= _dt;
            return Tick(node.Children[0]);
        }

        private Status TickCooldown(Node node, bool entering, ref double readyAt)
        {
            if (entering && _inputs.Clock < readyAt)
            {
                return Status.Failure;
            }
            Status result = Tick(node.Children[0]);
            readyAt = result == Status.Success ? _inputs.Clock + Amount(node) : readyAt;
            return result;
        }

        private double Amount(Node node, double low = 0, double high = Require.Limit) =>
            Arithmetic.Clamp(_inputs.Evaluate(node.Amount!), low, high);

        private void Halt(Node node)
        {
            ref NodeState state = ref States[node.Slot];
            bool wasRunning = state.Status == Status.Running;
            if (wasRunning)
            {
                // First, so that a halt that throws leaves the other running verbs within reach (spec 5.7).
                HaltChildren(node, 0);
            }
            state.Status = Status.Idle;
            state.Progress = 0;
            if (wasRunning && node.Kind == NodeKind.Verb)
            {
                _inputs.Track?.Halted(NumberOf(node));
                _agent.HaltVerb(node.Verb, Active.Target);
            }
        }

        private void HaltChildren(Node node, int first)
        {
            for (int i = first; i < node.Children.Length; i++)
            {
                Halt(node.Children[i]);
            }
        }
    }
}
