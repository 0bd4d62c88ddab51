#nullable enable

using System.Collections;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>Members in the order of adding. Finding, adding and removing one by its id each take constant time.</summary>
    internal sealed class Roster<T> : IReadOnlyList<T> where T : class
    {
        // A removed member leaves a gap, which is closed when the list is next indexed or is half gaps.
        private readonly List<Slot> _slots = new List<Slot>();
        private readonly Dictionary<long, int> _slotOf = new Dictionary<long, int>();
        private int _gapsAtFront;

        public int Count => _slotOf.Count;

        /// <summary>The earliest member, or null.</summary>
        public T? First => Count > 0 ? _slots[_gapsAtFront].Member : null;

        public T this[int index]
        {
            get
            {
                // Gaps at the front need no closing, so removing the oldest member again and again stays cheap.
                if (index < 0 || _gapsAtFront + Count < _slots.Count)
                {
                    CloseGaps();
                }
                return _slots[_gapsAtFront + index].Member!;
            }
        }

        public T? Find(long id) => _slotOf.TryGetValue(id, out int slot) ? _slots[slot].Member : null;

        /// <summary>Appends a member, whose id must not be in the roster.</summary>
        public void Add(long id, T member)
        {
            _slotOf.Add(id, _slots.Count);
            _slots.Add(new Slot(id, member));
        }

        /// <summary>Removes a member, whose id must be in the roster.</summary>
        public void Remove(long id)
        {
            _slots[_slotOf[id]] = new Slot(id, null);
            _slotOf.Remove(id);
            while (_gapsAtFront < _slots.Count && _slots[_gapsAtFront].Member == null)
            {
                _gapsAtFront++;
            }
            if (Count <= _slots.Count / 2)
            {
                CloseGaps();
            }
        }

        public void Clear()
        {
            _slots.Clear();
            _slotOf.Clear();
            _gapsAtFront = 0;
        }

        public IEnumerator<T> GetEnumerator()
        {
            CloseGaps();
            foreach (Slot slot in _slots)
            {
                yield return slot.Member!;
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private void CloseGaps()
        {
            if (_slots.Count == Count)
            {
                return;
            }
            _slots.RemoveAll(slot => slot.Member == null);
            _gapsAtFront = 0;
            for (int slot = 0; slot < _slots.Count; slot++)
            {
                _slotOf[_slots[slot].Id] = slot;
            }
        }

        // A tuple would do, but Mono's netstandard facade cannot load one.
        private readonly struct Slot
        {
            public Slot(long id, T? member)
            {
                Id = id;
                Member = member;
            }

            public long Id { get; }

            public T? Member { get; }
        }
    }
}
