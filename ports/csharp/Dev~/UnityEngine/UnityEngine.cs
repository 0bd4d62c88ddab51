using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    // The members of the Unity API that the package and its sample use, with just enough behaviour for the tests.

    public class Object
    {
        public virtual string name { get; set; } = "";

        /// <summary>For the tests only: the components that <see cref="FindObjectsOfType"/> searches.</summary>
        internal static List<MonoBehaviour> Scene { get; } = new List<MonoBehaviour>();

        internal bool IsDestroyed { get; set; }

        /// <summary>As in Unity, a destroyed object is equal to null.</summary>
        public static bool operator ==(Object? a, Object? b) =>
            ReferenceEquals(a, b) || (a is null && b!.IsDestroyed) || (b is null && a!.IsDestroyed);

        public static bool operator !=(Object? a, Object? b) => !(a == b);

        public override bool Equals(object? other) => ReferenceEquals(this, other);

        public override int GetHashCode() => base.GetHashCode();

        public static T[] FindObjectsOfType<T>(bool includeInactive) where T : Object =>
            Scene.Where(found => !found.IsDestroyed && (includeInactive || found.gameObject.activeInHierarchy)).OfType<T>().ToArray();

        /// <summary>Unity waits for the end of the frame; this does not.</summary>
        public static void Destroy(GameObject target) => target.Destroy();
    }

    public class ScriptableObject : Object
    {
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public static class Application
    {
        public static string persistentDataPath { get; internal set; } = "";
    }

    public static class Time
    {
        public static float deltaTime => 0.02f;
    }

    public static class Debug
    {
        /// <summary>For the tests only: Unity has no such member.</summary>
        internal static List<Exception> Logged { get; } = new List<Exception>();

        public static void LogException(Exception exception, Object context) => Logged.Add(exception);
    }

    public struct Vector3
    {
        public float x;
        public float y;
        public float z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static float Distance(Vector3 a, Vector3 b) =>
            (float)Math.Sqrt(Math.Pow(a.x - b.x, 2) + Math.Pow(a.y - b.y, 2) + Math.Pow(a.z - b.z, 2));

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            float share = maxDistanceDelta / Distance(current, target);
            return share < 1
                ? current + new Vector3((target.x - current.x) * share, (target.y - current.y) * share, (target.z - current.z) * share)
                : target;
        }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) => this.tooltip = tooltip;

        public string tooltip { get; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string menuName { get; set; } = "";
    }
}
