using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Gai.Tests
{
    /// <summary>Spec 5.7, on the scenario that every runtime shares.</summary>
    internal static class ThrowTests
    {
        private static readonly Field Scenario = Parse(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "throws.json")));

        public static void WhicheverCallThrowsTheBrainCanBeSavedResumedAndHalted()
        {
            string[] expected = File.ReadAllLines(Path.Combine(AppContext.BaseDirectory, "throws.txt"));
            Check.True(expected.Length > 0, "there are cases");
            for (int i = 0; i < expected.Length; i++)
            {
                Check.Equal(expected[i], AfterThrowAt(i + 1));
            }
        }

        private static string AfterThrowAt(int nth)
        {
            Profile<Agent> profile = Compile();
            var agent = new Agent { Throws = count => count == nth };
            Brain brain = profile.CreateBrain(agent, Genome.Preset("grunt"));
            Check.Throws<TimeoutException>(() => Array.ForEach(Scenario["steps"].Items(), readings =>
            {
                agent.Readings = readings;
                brain.Tick(0.25);
            }));
            Field save = Parse(brain.Save());
            var twin = new Agent { Readings = agent.Readings };
            profile.ResumeBrain(twin, brain.Save()).Tick(0.25);

            agent.Throws = _ => true;
            try
            {
                brain.Halt();
            }
            catch (TimeoutException error)
            {
                Check.Equal(agent.Calls[nth], error.Message);
            }
            Field halted = Parse(brain.Save());
            Check.Equal(0, halted["nodes"].Items().Length);
            Check.Equal("", halted["active"]["action"].Text());
            Check.Equal(Status.Idle, brain.Status);
            string nodes = string.Join(",", save["nodes"].Items().Select(entry => entry["node"].Count()));
            return $"{agent.Calls[nth - 1]} asked={(save["asked"].Flag() ? "true" : "false")} nodes={nodes} " +
                $"halt={string.Join(",", agent.Calls.Skip(nth))} tick={string.Join(",", twin.Calls)}";
        }

        private static Field Parse(string text) => Field.Parse(text, "test", 1 << 20);

        private static Profile<Agent> Compile()
        {
            var bindings = new Bindings<Agent>();
            foreach (string name in Scenario["sensors"].Items().Select(sensor => sensor.Text()))
            {
                bindings.Sensor(name, agent => agent.Called(name + "?", agent.Readings!.Optional(name)?.Number() ?? 0));
            }
            foreach (string name in Scenario["results"].Keys)
            {
                Status result = Scenario["results"][name].Text() == "running" ? Status.Running : Status.Success;
                bindings.Verb(name, (agent, call) => agent.Called(call.First ? "+" + name : name, result), (agent, _) => agent.Called("-" + name, 0));
            }
            return new Profile<Agent>(JsonWriter.Write(Scenario["profile"].Value), bindings);
        }

        private sealed class Agent
        {
            public List<string> Calls { get; } = new List<string>();

            public Func<int, bool> Throws { get; set; } = _ => false;

            public Field? Readings { get; set; }

            public T Called<T>(string name, T result)
            {
                Calls.Add(name);
                return Throws(Calls.Count) ? throw new TimeoutException(name) : result;
            }
        }
    }
}
