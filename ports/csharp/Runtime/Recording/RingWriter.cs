#nullable enable

using System.Collections.Generic;
using System.IO;

namespace Gai
{
    /// <summary>Keeps the last three segments in memory. The blocks of an older one are used again.</summary>
    internal sealed class RingWriter : RecordWriter
    {
        private const int Segments = 3;
        private const int MaxSegmentBlocks = (32 << 20) / (BlockWords * sizeof(uint));

        // From the oldest to the present one.
        private readonly List<List<Block>> _segments = new List<List<Block>>();
        private readonly List<uint[]> _spare = new List<uint[]>();

        public override void StartSegment()
        {
            if (_segments.Count > 0)
            {
                HandOn();
            }
            _segments.Add(_segments.Count < Segments ? new List<Block>() : DropOldest());
            IsSegmentFull = false;
        }

        public void Dump(Stream output)
        {
            CopyFileHeader(output);
            foreach (List<Block> segment in _segments)
            {
                segment.ForEach(block => Copy(block.Words, block.Count, output));
            }
            CopyPending(output);
            output.Flush();
        }

        protected override uint[] Take(uint[] block, int count)
        {
            List<Block> present = _segments[_segments.Count - 1];
            present.Add(new Block(block, count));
            IsSegmentFull = present.Count >= MaxSegmentBlocks;
            if (_spare.Count == 0)
            {
                return new uint[BlockWords];
            }
            uint[] next = _spare[_spare.Count - 1];
            _spare.RemoveAt(_spare.Count - 1);
            return next;
        }

        /// <summary>Frees the oldest segment's blocks, and returns its emptied list.</summary>
        private List<Block> DropOldest()
        {
            List<Block> oldest = _segments[0];
            _segments.RemoveAt(0);
            oldest.ForEach(block => _spare.Add(block.Words));
            oldest.Clear();
            return oldest;
        }

        private readonly struct Block
        {
            public Block(uint[] words, int count)
            {
                Words = words;
                Count = count;
            }

            public uint[] Words { get; }

            public int Count { get; }
        }
    }
}
