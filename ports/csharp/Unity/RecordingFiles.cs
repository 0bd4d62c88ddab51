#nullable enable

using System;
using System.Globalization;
using System.IO;
using UnityEngine;

namespace Gai.Unity
{
    /// <summary>The files that a scene's recordings go to.</summary>
    internal static class RecordingFiles
    {
        /// <summary>Creates a file that is named for the present time. It never opens one that exists.</summary>
        public static FileStream Create()
        {
            string folder = Path.Combine(Application.persistentDataPath, "Recordings");
            string stem = Path.Combine(folder, DateTime.Now.ToString("yyyy-MM-dd-HHmmss", CultureInfo.InvariantCulture));
            Directory.CreateDirectory(folder);
            for (int copy = 1; ; copy++)
            {
                string path = copy == 1 ? $"{stem}.gairec" : $"{stem}-{copy}.gairec";
                try
                {
                    return new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read);
                }
                catch (IOException) when (File.Exists(path))
                {
                    // The name is taken: try the next.
                }
            }
        }
    }
}
