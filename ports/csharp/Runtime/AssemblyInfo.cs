using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Gai.Unity")]
[assembly: InternalsVisibleTo("Gai.Lab")]
[assembly: InternalsVisibleTo("Gai.Adapter")]
[assembly: InternalsVisibleTo("Gai.Bench")]
[assembly: InternalsVisibleTo("Gai.Tests")]
