#nullable enable

using System;
using System.IO;
using UnityEngine;

namespace Gai.Unity
{
    /// <summary>
    /// Records every agent and squad while it is enabled, with the agents' places, for <c>experiment inspect</c>. Files go to
    /// the folder Recordings under <c>Application.persistentDataPath</c>. A failure is logged, and never stops the game.
    /// </summary>
    public sealed class GumpSceneRecorder : MonoBehaviour
    {
        [SerializeField, Tooltip("The plane of the map: XZ for a 3D game seen from above, or XY for a 2D game.")]
        private MapPlane plane = MapPlane.XZ;

        [SerializeField, Tooltip("0 streams the whole game to a file. More keeps only so many seconds in memory, until Dump is called.")]
        private double keepSeconds = 0;

        private RecordedScene? _scene;
        private bool _errorLogged;

        private enum MapPlane
        {
            XZ,
            XY,
        }

        /// <summary>The latest recorder, for notes and shapes, or null if none has started.</summary>
        public GumpRecorder? Recorder { get; private set; }

        /// <summary>The file that the latest recorder streams to, or null if it keeps only the last seconds.</summary>
        public string? FilePath { get; private set; }

        /// <summary>Puts what has been recorded on disk. A ring goes to a file of its own each time, and a stream is flushed.</summary>
        /// <returns>The file's path, or null if nothing has been recorded or the write failed.</returns>
        public string? Dump()
        {
            if (Recorder == null || FilePath != null)
            {
                Flush();
                return Recorder?.Error == null ? FilePath : null;
            }
            try
            {
                using FileStream file = RecordingFiles.Create();
                Recorder.Dump(file);
                return file.Name;
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                Debug.LogException(error, this);
                return null;
            }
        }

        private void OnEnable()
        {
            try
            {
                _scene = RecordedScene.Current = new RecordedScene(StartRecorder());
            }
            catch (Exception error) when (error is GaiException or IOException or UnauthorizedAccessException)
            {
                Debug.LogException(error, this);
                enabled = false;
                return;
            }
            // Its replacement, FindObjectsByType, is missing from the first releases of Unity 2021.3.
#pragma warning disable CS0618
            Array.ForEach(FindObjectsOfType<GumpAgentBehaviour>(true), agent => agent.ReportTo(_scene));
            Array.ForEach(FindObjectsOfType<GumpSquadDirector>(true), _scene.AddSquad);
#pragma warning restore CS0618
        }

        private void LateUpdate()
        {
            _scene?.RecordPlaces(xyPlane: plane == MapPlane.XY);
            LogErrorOnce();
        }

        // A phone may end a paused game with no further message.
        private void OnApplicationPause(bool paused)
        {
            if (paused)
            {
                Flush();
            }
        }

        private void OnApplicationQuit() => Flush();

        private void OnDisable()
        {
            if (_scene != null)
            {
                _scene.DetachAll();
                _scene.Recorder.Dispose();
                _scene = RecordedScene.Current = null;
                LogErrorOnce();
            }
        }

        private GumpRecorder StartRecorder()
        {
            if (RecordedScene.Current != null)
            {
                throw new GaiException(name, "another GumpSceneRecorder is enabled, and only one can record");
            }
            Require.InRange(keepSeconds, 0, Require.Limit, $"{name}, {nameof(keepSeconds)}");
            FileStream? file = keepSeconds == 0 ? RecordingFiles.Create() : null;
            Recorder = file != null ? new GumpRecorder(file) : GumpRecorder.Ring(keepSeconds);
            FilePath = file?.Name;
            _errorLogged = false;
            return Recorder;
        }

        private void Flush()
        {
            Recorder?.Flush();
            LogErrorOnce();
        }

        private void LogErrorOnce()
        {
            if (!_errorLogged && Recorder?.Error is Exception error)
            {
                _errorLogged = true;
                Debug.LogException(error, this);
            }
        }
    }
}
