#nullable enable

using System;
using System.IO;

namespace Gai
{
    /// <summary>
    /// Keeps all that enters some brains, so that <c>experiment inspect</c> can show why each acted. Attach it with
    /// <see cref="Brain.Record"/> or <see cref="Squad.Record"/>. Use it and all its brains from one thread at a time.
    /// </summary>
    public sealed class GumpRecorder : IDisposable
    {
        private const double StreamingSpan = 10;

        // The largest operand, which no agent may have.
        private const int WholeGame = 0xFFFFFF;

        private readonly Timeline _timeline;
        private readonly StreamingWriter? _stream;
        private Exception? _outOfNumbers;
        private int _agents;
        private bool _disposed;

        /// <summary>Makes a recorder that streams, at least once in each second of the game's time. Dispose of it at the end.</summary>
        /// <param name="output">Takes the recording. What it throws goes to <see cref="Error"/>, and never to the game.</param>
        /// <param name="leaveOpen">Whether the stream stays open when the recorder is disposed of.</param>
        /// <exception cref="GaiException">The stream cannot be written to.</exception>
        public GumpRecorder(Stream output, bool leaveOpen = false)
        {
            _stream = new StreamingWriter(RequireWritable(output), leaveOpen);
            _timeline = new Timeline(_stream, StreamingSpan);
        }

        private GumpRecorder(double seconds) => _timeline = new Timeline(new RingWriter(), seconds / 2);

        /// <summary>Why the recording is incomplete, or null. After a failed write it ends there, and the game goes on.</summary>
        public Exception? Error => _stream?.Error ?? _outOfNumbers;

        /// <summary>Whether records are still kept.</summary>
        internal bool IsOpen => !_disposed && _stream?.Error == null;

        /// <summary>
        /// Makes a recorder that keeps the last so many seconds in memory, and up to half as many again, for
        /// <see cref="Dump"/>. It never holds much over 96 MiB, so it keeps less of a very large crowd.
        /// </summary>
        /// <exception cref="GaiException"><paramref name="seconds"/> is not above 0 and at most 1e9.</exception>
        public static GumpRecorder Ring(double seconds) => seconds > 0 && seconds <= Require.Limit
            ? new GumpRecorder(seconds)
            : throw new GaiException(nameof(seconds), $"must be above 0 and at most 1e9, not {DoubleText.Format(seconds)}");

        /// <summary>Adds a note about the whole game to the timeline.</summary>
        public void Note(string text)
        {
            Require.NotNull(text, nameof(text));
            if (IsOpen)
            {
                _timeline.MakeRoom();
                _timeline.Writer.Text(Tag.Note, WholeGame, text);
            }
        }

        /// <summary>Puts shapes on a named layer of the map. They stay until that layer is drawn again; drawing none clears it.</summary>
        public void Draw(string layer, params MapShape[] shapes)
        {
            Require.NotNull(layer, nameof(layer));
            Array.ForEach(Require.NotNull(shapes, nameof(shapes)), shape => Require.NotNull(shape, nameof(shapes)));
            if (IsOpen)
            {
                _timeline.Draw(layer, shapes);
            }
        }

        /// <summary>Writes out all that a streaming recorder holds. A failure goes to <see cref="Error"/>.</summary>
        public void Flush() => _stream?.Flush();

        /// <summary>Writes what a ring holds as a recording, and leaves the stream open. The ring goes on.</summary>
        /// <exception cref="GaiException">The stream cannot be written to.</exception>
        /// <exception cref="InvalidOperationException">The recorder streams.</exception>
        public void Dump(Stream output)
        {
            if (_timeline.Writer is not RingWriter ring)
            {
                throw new InvalidOperationException("Only a ring can be dumped: this recorder streams, so call Flush.");
            }
            ring.Dump(RequireWritable(output));
        }

        /// <summary>Ends the recording, and closes its stream. Its brains go on unrecorded. A ring can still be dumped.</summary>
        public void Dispose()
        {
            _disposed = true;
            _stream?.Close();
        }

        /// <summary>Gives an agent its number, or returns null if none is left.</summary>
        internal Track? NewTrack(string name)
        {
            if (_agents < WholeGame)
            {
                return new Track(this, _timeline, _agents++, name);
            }
            _outOfNumbers ??= new InvalidOperationException($"A recording holds {WholeGame} agents, so later ones are left out.");
            return null;
        }

        private static Stream RequireWritable(Stream output) =>
            Require.NotNull(output, nameof(output)).CanWrite ? output : throw new GaiException(nameof(output), "cannot be written to");
    }
}
