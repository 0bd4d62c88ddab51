using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Gai.Lab;

namespace Gai.Tests
{
    /// <summary>The game helper. The JSON here has single quotes for double ones.</summary>
    internal static class GameTests
    {
        private const string Hello = "{'id':1,'method':'hello','params':{'lab':1}}\n";
        private const string SavedEpisode = "{'format':1,'id':2,'method':'episode','params':{'seed':4294967295," +
            "'numbers':{'pace':1.5},'profile':{'cadence':0.1},'controller':'é','later':1," +
            "'agents':[{'genome':{'greed':0.25},'salt':3}]}}";

        public static void HelloGivesTheDescription()
        {
            string expected = "{'jsonrpc':'2.0','id':1,'result':{'lab':1,'name':'caf\\u00e9','about':'','agents':1," +
                "'profile':{'format':1},'sensors':['ore'],'verbs':['dig'],'weights':{'gold':0.5}," +
                "'numbers':{'pace':{'default':1.5,'min':1,'max':2,'whole':false}},'controllers':['old']}}";
            Check.Equal(expected, new Session(Hello, episode => 0).Replies.Single());
        }

        public static void ASavedEpisodePlaysWithNoHelloHoweverAnEditorLeftTheFile()
        {
            var session = new Session($"\uFEFF\r\n{SavedEpisode}\r\n\r\n \n{SavedEpisode}", episode =>
            {
                Check.Equal(uint.MaxValue, episode.Seed);
                Check.Equal("{\"cadence\":0.1}", episode.Profile);
                Check.Equal("é", episode.Controller);
                Check.Equal(null, episode.Record);
                return episode.Numbers["pace"] + episode.Genomes[0]["greed"] + episode.Salts[0];
            });
            const string Reply = "{'jsonrpc':'2.0','id':2,'result':{'stats':[{'gold':4.75}]}}";
            Check.Equal(Reply + Reply, string.Concat(session.Replies));
        }

        public static void PrintsGoToStderr()
        {
            var session = new Session(SavedEpisode, episode =>
            {
                Console.Write("digging");
                return 0;
            });
            Check.Equal("digging", session.Stderr);
        }

        public static void AThrowIsAnErrorReplyAndTheGameGoesOn()
        {
            var session = new Session(SavedEpisode + "\n" + Hello, episode => throw new IOException("boom"));
            Contains("'error':{'code':-32603,'message':'IOException: boom'}", session.Replies[0]);
            Contains("'result'", session.Replies[1]);
            Contains(" at Gai.", session.Stderr);
        }

        public static void ANumberThatIsNotFiniteIsNamed()
        {
            Contains("gold\\' of agent 0: is NaN", new Session(SavedEpisode, episode => double.NaN).Replies[0]);
            Contains("is -Infinity", new Session(SavedEpisode, episode => double.NegativeInfinity).Replies[0]);
            Check.Refused("the weight of \"x\": is NaN, not a finite number", () => NewGame().Stat("x", double.NaN));
        }

        public static void BadRequestsGetTheCodesOfJsonRpc()
        {
            string[] replies = new Session("{\nnull\n{'id':1,'method':'dance'}", episode => 0).Replies;
            Contains("-32700", replies[0]);
            Contains("-32600", replies[1]);
            Contains("-32601", replies[2]);
        }

        public static void AReplyIsFlushedBeforeTheNextEpisode()
        {
            var output = new MemoryStream();
            var session = new Session(Hello + SavedEpisode, episode => output.Length > 0 ? 1 : 0, output);
            Contains("'gold':1", session.Replies[1]);
        }

        public static void AnEpisodeThatAsksForARecordingGetsAWholeFileEvenIfTheGameThrows()
        {
            using var folder = new TemporaryFolder();
            string path = Path.Combine(folder.Path, "episode.gairec");
            foreach (bool throws in new[] { false, true })
            {
                var session = new Session(Recording(path), episode =>
                {
                    var puppet = new Puppet();
                    puppet.Brain.Record(episode.Recorder, "miner");
                    puppet.Brain.Tick(0.1);
                    return throws ? throw new TimeoutException() : 1;
                });
                Contains(throws ? "TimeoutException" : "'gold':1", session.Replies[0]);
                Check.Equal("Segment Profile Save Dt Think Decision End Act Verb End", Entry.Tags(Entry.Read(File.ReadAllBytes(path))));
                File.Delete(path);
            }
        }

        public static void NoFileIsMadeUnlessTheLabAsksAndTheGameRecords()
        {
            using var folder = new TemporaryFolder();
            Contains("'gold':1", new Session(SavedEpisode, episode => episode.Recorder == null ? 1 : 0).Replies[0]);
            Contains("'gold':1", new Session(Recording(Path.Combine(folder.Path, "unused")), episode => 1).Replies[0]);
            Check.Equal(0, Directory.GetFiles(folder.Path).Length);
        }

        public static void ARecordingThatCannotBeMadeIsAnErrorReply()
        {
            using var folder = new TemporaryFolder();
            string path = Path.Combine(folder.Path, "missing", "episode.gairec");
            Contains("episode.gairec", new Session(Recording(path), episode => episode.Recorder == null ? 1 : 0).Replies[0]);
        }

        private static string Recording(string path) => SavedEpisode.Replace("'later':1", "'record':" + JsonWriter.Write(path));

        private static void Contains(string part, string text) => Check.True(text.Contains(part), $"<{text}> has <{part}>");

        private static Game<object> NewGame()
        {
            var bindings = new Bindings<object>().Sensor("ore", agent => 0).Verb("dig", (agent, call) => Status.Success);
            return new Game<object>("café", 1, "{\"format\": 1}", bindings)
                .Stat("gold", 0.5).Number("pace", 1.5, 1, 2).Controller("old");
        }

        /// <summary>What a game wrote in answer to some requests. Its one agent has one stat, gold.</summary>
        private sealed class Session
        {
            public Session(string requests, Func<Episode, double> gold, MemoryStream? output = null)
            {
                TextWriter realOut = Console.Out, realError = Console.Error;
                var input = new MemoryStream(Encoding.UTF8.GetBytes(requests.Replace('\'', '"')));
                var stderr = new StringWriter();
                output ??= new MemoryStream();
                Console.SetError(stderr);
                try
                {
                    NewGame().Serve(
                        episode => new[] { new Dictionary<string, double> { ["gold"] = gold(episode) } }, input, output);
                }
                finally
                {
                    Console.SetOut(realOut);
                    Console.SetError(realError);
                }
                Replies = Encoding.UTF8.GetString(output.ToArray()).Replace('"', '\'').TrimEnd('\n').Split(new[] { '\n' });
                Stderr = stderr.ToString();
            }

            public string[] Replies { get; }

            public string Stderr { get; }
        }
    }
}
