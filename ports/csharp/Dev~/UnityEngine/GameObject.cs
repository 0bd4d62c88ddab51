using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    // Objects and their components, which get Unity's messages in its documented order. Each component gets Awake and
    // then OnEnable before the next gets either. Start comes before its first Update, and OnDisable before OnDestroy.

    public sealed class GameObject : Object
    {
        private readonly List<MonoBehaviour> _behaviours = new List<MonoBehaviour>();

        public GameObject(string name = "")
        {
            this.name = name;
            transform = new Transform { gameObject = this };
        }

        public Transform transform { get; }

        public bool activeInHierarchy { get; private set; } = true;

        public T AddComponent<T>() where T : MonoBehaviour, new()
        {
            T behaviour = Attach<T>();
            behaviour.Refresh();
            return behaviour;
        }

        public void SetActive(bool value)
        {
            activeInHierarchy = value;
            _behaviours.ForEach(behaviour => behaviour.Refresh());
        }

        /// <summary>For the tests only: adds a component as a scene that is loading does, with no message yet.</summary>
        internal T Attach<T>() where T : MonoBehaviour, new()
        {
            var behaviour = new T { gameObject = this };
            _behaviours.Add(behaviour);
            Scene.Add(behaviour);
            return behaviour;
        }

        internal void Destroy()
        {
            SetActive(false);
            foreach (MonoBehaviour behaviour in _behaviours.Where(behaviour => behaviour.IsAwake))
            {
                behaviour.Message("OnDestroy")?.Invoke();
            }
            _behaviours.ForEach(behaviour => behaviour.IsDestroyed = true);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; } = null!;

        public Transform transform => gameObject.transform;

        public override string name
        {
            get => gameObject.name;
            set => gameObject.name = value;
        }
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
    }

    public class Behaviour : Component
    {
        private bool _enabled = true;
        private bool _started;
        private Action? _update;
        private Action? _lateUpdate;

        public bool enabled
        {
            get => _enabled;
            set
            {
                _enabled = value;
                if (IsAwake)
                {
                    Refresh();
                }
            }
        }

        /// <summary>As in Unity, this is false until OnEnable is called.</summary>
        public bool isActiveAndEnabled { get; private set; }

        internal bool IsAwake { get; private set; }

        /// <summary>Sends the messages that are due after a load, or a change of either switch.</summary>
        internal void Refresh()
        {
            if (gameObject.activeInHierarchy && !IsAwake)
            {
                IsAwake = true;
                _update = Message("Update");
                _lateUpdate = Message("LateUpdate");
                Message("Awake")?.Invoke();
            }
            bool running = gameObject.activeInHierarchy && enabled;
            if (running != isActiveAndEnabled)
            {
                isActiveAndEnabled = running;
                Message(running ? "OnEnable" : "OnDisable")?.Invoke();
            }
        }

        internal void StartIfDue()
        {
            if (isActiveAndEnabled && !_started)
            {
                _started = true;
                Message("Start")?.Invoke();
            }
        }

        internal void UpdateIfDue()
        {
            if (isActiveAndEnabled && _started)
            {
                _update?.Invoke();
            }
        }

        internal void LateUpdateIfDue()
        {
            if (isActiveAndEnabled && _started)
            {
                _lateUpdate?.Invoke();
            }
        }

        internal Action? Message(string method) => (Action?)GetType()
            .GetMethod(method, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            ?.CreateDelegate(typeof(Action), this);
    }

    public class MonoBehaviour : Behaviour
    {
    }
}
