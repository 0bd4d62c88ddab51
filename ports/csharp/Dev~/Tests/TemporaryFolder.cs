using System;
using System.IO;

namespace Gai.Tests
{
    internal sealed class TemporaryFolder : IDisposable
    {
        public string Path { get; } =
            Directory.CreateDirectory(System.IO.Path.Combine(System.IO.Path.GetTempPath(), "gai-" + Guid.NewGuid())).FullName;

        public void Dispose() => Directory.Delete(Path, recursive: true);
    }
}
