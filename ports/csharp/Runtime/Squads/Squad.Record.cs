#nullable enable

namespace Gai
{
    // Recording a squad (docs/recording-format.md).
    public sealed partial class Squad
    {
        internal GumpRecorder? Recorder { get; private set; }

        internal string RecordedName { get; private set; } = "";

        /// <summary>
        /// Attaches every member to a recorder, and each that joins later. One that is not on that recorder yet is named by
        /// the squad's name and its id, as in "red 3". A null recorder detaches the squad and its members.
        /// </summary>
        public void Record(GumpRecorder? recorder, string name = "")
        {
            RecordedName = Require.NotNull(name, nameof(name));
            Recorder = recorder;
            foreach (SquadMember member in Roll)
            {
                Attach(member);
            }
        }

        private void Attach(SquadMember member)
        {
            member.Brain.RecordedSquad = Recorder != null ? this : null;
            if (Recorder == null || member.Brain.Track?.Recorder != Recorder)
            {
                string id = DoubleText.Format(member.Id);
                member.Brain.Record(Recorder, RecordedName.Length > 0 ? $"{RecordedName} {id}" : id);
            }
        }

        private void RecordJoining(SquadMember member)
        {
            if (Recorder?.IsOpen == true)
            {
                Attach(member);
                member.Brain.Track?.Mark(Tag.Joined);
            }
        }

        private void RecordLeaving(Brain brain)
        {
            if (brain.Track is Track track && track.Recorder == Recorder)
            {
                track.Mark(Tag.Left);
            }
            if (brain.RecordedSquad == this)
            {
                brain.RecordedSquad = null;
            }
        }
    }
}
