#nullable enable

using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;

namespace Gai
{
    /// <summary>Spells records as words, in blocks of 64 KiB. A subclass says what becomes of a block.</summary>
    internal abstract class RecordWriter
    {
        protected const int BlockWords = 16 * 1024;

        private const uint Format = 1;
        private const int ShortTextBytes = 4096;

        private static readonly uint[] FileHeader = { 0x49414789, 0x0A1A0A0D, Format };

        private readonly byte[] _shortText = new byte[ShortTextBytes];
        private readonly byte[] _outgoing = new byte[BlockWords * sizeof(uint)];
        private uint[] _block = new uint[BlockWords];
        private int _used;

        /// <summary>Whether the present segment has grown too large.</summary>
        public bool IsSegmentFull { get; protected set; }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Record(Tag tag, int operand = 0) => Word((uint)tag | ((uint)operand << 8));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Word(uint word)
        {
            _block[_used++] = word;
            if (_used == BlockWords)
            {
                HandOn();
            }
        }

        public void Number(double number)
        {
            long bits = BitConverter.DoubleToInt64Bits(number);
            Word(unchecked((uint)bits));
            Word(unchecked((uint)(bits >> 32)));
        }

        /// <summary>Writes a record that has a text. Only a long one allocates.</summary>
        public void Text(Tag tag, int operand, string text)
        {
            int count = Encoding.UTF8.GetByteCount(text);
            int padded = (count + 3) & ~3;
            byte[] bytes = padded <= ShortTextBytes ? _shortText : new byte[padded];
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            Array.Clear(bytes, count, padded - count);
            Record(tag, operand);
            Word((uint)count);
            for (int i = 0; i < padded; i += sizeof(uint))
            {
                Word(BitConverter.ToUInt32(bytes, i));
            }
        }

        /// <summary>Says that the records which follow are another segment's.</summary>
        public virtual void StartSegment()
        {
        }

        /// <summary>Writes out what is held, if the records go to a stream.</summary>
        public virtual void Flush()
        {
        }

        /// <summary>Takes the first words of a block, and returns the block to fill next.</summary>
        protected abstract uint[] Take(uint[] block, int count);

        protected void HandOn()
        {
            _block = Take(_block, _used);
            _used = 0;
        }

        protected void CopyFileHeader(Stream output) => Copy(FileHeader, FileHeader.Length, output);

        /// <summary>Writes the words that have not been handed on, and keeps them.</summary>
        protected void CopyPending(Stream output) => Copy(_block, _used, output);

        // Every platform that Unity or .NET ships for is little-endian, as the format is.
        protected void Copy(uint[] words, int count, Stream output)
        {
            Buffer.BlockCopy(words, 0, _outgoing, 0, count * sizeof(uint));
            output.Write(_outgoing, 0, count * sizeof(uint));
        }
    }
}
