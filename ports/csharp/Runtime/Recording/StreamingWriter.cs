#nullable enable

using System;
using System.IO;

namespace Gai
{
    /// <summary>Writes records to a stream, until that fails or is closed. It never throws.</summary>
    internal sealed class StreamingWriter : RecordWriter
    {
        private readonly Stream _output;
        private readonly bool _leaveOpen;

        public StreamingWriter(Stream output, bool leaveOpen)
        {
            _output = output;
            _leaveOpen = leaveOpen;
            try
            {
                CopyFileHeader(output);
            }
            catch (Exception error)
            {
                Error = error;
            }
        }

        /// <summary>What the stream first threw.</summary>
        public Exception? Error { get; private set; }

        public bool IsOpen => Error == null && !IsClosed;

        private bool IsClosed { get; set; }

        public override void Flush()
        {
            HandOn();
            try
            {
                if (IsOpen)
                {
                    _output.Flush();
                }
            }
            catch (Exception error)
            {
                Error = error;
            }
        }

        public void Close()
        {
            Flush();
            try
            {
                if (!IsClosed && !_leaveOpen)
                {
                    _output.Dispose();
                }
            }
            catch (Exception error)
            {
                Error ??= error;
            }
            IsClosed = true;
        }

        protected override uint[] Take(uint[] block, int count)
        {
            try
            {
                if (IsOpen && count > 0)
                {
                    Copy(block, count, _output);
                }
            }
            catch (Exception error)
            {
                Error = error;
            }
            return block;
        }
    }
}
