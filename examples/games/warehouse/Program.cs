// The warehouse as a world of the lab: experiment world -- dotnet Warehouse.dll

using Gai;
using Gai.Lab;
using Warehouse;

string json = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "profile.json"));

new Game<Robot>("warehouse", agents: 4, json, Robot.Bindings, "Robots fetch orders and share one charger.")
    .Stat("delivered", 1).Stat("late", -0.5).Stat("stranded", -5)
    .Number("ordersPerMinute", 8, min: 1, max: 60)
    .Controller("scripted")
    .Serve(episode =>
    {
        var floor = new Floor(episode.Seed, episode.Genomes.Count, episode.Numbers["ordersPerMinute"]);
        var profile = new Profile<Robot>(episode.Profile, Robot.Bindings);
        Action<double> BrainOf(Robot robot, int index)
        {
            Brain brain = profile.CreateBrain(robot, episode.Genomes[index], episode.Salts[index]);
            brain.Record(episode.Recorder, $"robot {index + 1}");
            return seconds =>
            {
                brain.Tick(seconds);
                (double x, double y) = Map.PlaceOf(robot, index);
                brain.RecordPlace(x, y);
                if (robot.Stranded)
                {
                    brain.RecordDeath();
                }
            };
        }
        Action<double> MindOf(Robot robot, int index) => episode.Controller == null ? BrainOf(robot, index) : robot.FollowScript;
        episode.Recorder?.Draw("floor", Map.Shapes);
        floor.Play(floor.Robots.Select(MindOf).ToArray());
        return floor.Robots.Select(robot => robot.Stats);
    });
