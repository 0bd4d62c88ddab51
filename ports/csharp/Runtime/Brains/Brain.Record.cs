#nullable enable

namespace Gai
{
    // Recording a brain (docs/recording-format.md).
    public sealed partial class Brain
    {
        // Where the next call is written. The call that is open has its own, in _inputs, and keeps that to its end.
        private Track? _track;

        /// <summary>The brain's part of a recording that is still being kept, or null.</summary>
        internal Track? Track => _track != null && _track.Recorder.IsOpen ? _track : null;

        /// <summary>The recorded squad that the brain is in, or null.</summary>
        internal Squad? RecordedSquad { get; set; }

        internal string RecordedSquadName => RecordedSquad is Squad squad && squad.Recorder == _track?.Recorder ? squad.RecordedName : "";

        internal RecordedProfile RecordedProfile => _blueprint.Recorded;

        /// <summary>
        /// Attaches the brain to a recorder under a name, in place of any other. It may be called at any time, and the
        /// recording starts with the next think. A null recorder detaches the brain.
        /// </summary>
        public void Record(GumpRecorder? recorder, string name = "")
        {
            Require.NotNull(name, nameof(name));
            if (_track != null && _track.Recorder == recorder)
            {
                _track.Name = name;
                return;
            }
            _track = recorder?.NewTrack(name);
        }

        /// <summary>Says where the agent is on the map, where y runs down. It does nothing if the brain is not being recorded.</summary>
        public void RecordPlace(double x, double y) => Track?.Place(x, y);

        /// <summary>Adds a note about the agent to the timeline, if the brain is being recorded.</summary>
        public void RecordNote(string text)
        {
            Require.NotNull(text, nameof(text));
            Track?.Text(Tag.Note, text);
        }

        /// <summary>Marks the agent's death on the timeline, if the brain is being recorded. <see cref="Squad.Kill"/> calls it.</summary>
        public void RecordDeath() => Track?.Mark(Tag.Died);

        /// <summary>Detaches the brain, unless the game has moved it to another recorder.</summary>
        internal void DetachFrom(GumpRecorder recorder) => _track = _track?.Recorder == recorder ? null : _track;

        private void OpenThink(double dt)
        {
            _inputs.Track = Track;
            _inputs.Track?.OpenThink(this, dt);
        }

        private void OpenAct(double dt)
        {
            _inputs.Track = Track;
            _inputs.Track?.OpenAct(dt);
        }

        private void OpenHalt()
        {
            _inputs.Track = Track;
            _inputs.Track?.OpenHalt();
        }

        private void CloseCall(Track track, bool threw)
        {
            _inputs.Track = null;
            if (threw)
            {
                track.Threw();
            }
            else
            {
                track.End(Status);
            }
        }
    }
}
