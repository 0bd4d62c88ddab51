#nullable enable

using System;
using System.Linq;

namespace Gai
{
    // Saving and resuming a squad (spec 8.2).
    public sealed partial class Squad
    {
        /// <summary>Continues a squad that any runtime saved.</summary>
        /// <param name="save">The squad's save.</param>
        /// <param name="resumeBrain">
        /// Given a member's id and its brain's save, calls <see cref="Profile{TAgent}.ResumeBrain"/> with that member's
        /// profile and agent.
        /// </param>
        /// <exception cref="GaiException">The text is not a valid save of a squad.</exception>
        public static Squad Resume(string save, Func<int, string, Brain> resumeBrain)
        {
            Require.NotNull(resumeBrain, nameof(resumeBrain));
            Field root = SaveFormat.Open(save, "squad");
            root.AllowKeys("format", "kind", "command", "members");
            var squad = new Squad { Command = root["command"].Text() };
            foreach (Field entry in root["members"].Items())
            {
                entry.AllowKeys("id", "alive", "brain");
                int id = (int)entry["id"].Whole(0, int.MaxValue);
                if (squad._members.Find(id) != null)
                {
                    throw entry["id"].Refuse($"{id} is already taken");
                }
                bool alive = entry["alive"].Flag();
                squad.Append(new SquadMember(id, ResumeMember(id, entry["brain"], resumeBrain), alive));
            }
            return squad;
        }

        /// <summary>The squad and its brains as JSON that any runtime can resume.</summary>
        public string Save()
        {
            JsonObject save = SaveFormat.Start("squad");
            save["command"] = Command ?? "";
            save["members"] = _members.Select(member =>
                new JsonObject { ["id"] = member.Id, ["alive"] = member.Alive, ["brain"] = member.Brain.ToJson() });
            return JsonWriter.Write(save);
        }

        /// <summary>Resumes one brain, and places its errors within the squad's save.</summary>
        private static Brain ResumeMember(int id, Field save, Func<int, string, Brain> resumeBrain)
        {
            try
            {
                return resumeBrain(id, JsonWriter.Write(save.Value))
                    ?? throw new ArgumentException($"There is no brain for member {id}.", nameof(resumeBrain));
            }
            catch (GaiException error)
            {
                throw new GaiException(error.Place == "save" ? save.Place : $"{save.Place}.{error.Place}", error.Cause);
            }
        }
    }
}
