using System;
using System.Reflection;
using UnityEngine;

namespace Gai.Tests
{
    /// <summary>Does what Unity's editor and player do: fills serialised fields, loads objects and plays frames.</summary>
    internal static class Engine
    {
        private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static T Set<T>(this T target, string name, object? value) where T : class
        {
            FieldInfo field = FindField(target.GetType(), name);
            Check.True(field.IsPublic || field.IsDefined(typeof(SerializeField)), $"Unity serialises {name}");
            field.SetValue(target, field.FieldType.IsEnum ? Enum.Parse(field.FieldType, (string)value!) : value);
            return target;
        }

        /// <summary>
        /// Adds the first element to a serialised array, and returns it. As in the Inspector, its fields start as zeros and
        /// empty text, whatever their initialisers say, and OnValidate follows.
        /// </summary>
        public static object AddFirstElement(this ScriptableObject target, string name)
        {
            Type type = FindField(target.GetType(), name).FieldType.GetElementType()!;
            object element = Activator.CreateInstance(type)!;
            foreach (FieldInfo field in type.GetFields())
            {
                field.SetValue(element, field.FieldType == typeof(string) ? "" : null);
            }
            var array = Array.CreateInstance(type, 1);
            array.SetValue(element, 0);
            target.Set(name, array).Validate();
            return element;
        }

        public static void Validate(this ScriptableObject target) => target.GetType().GetMethod("OnValidate", Members)?.Invoke(target, null);

        /// <summary>An object of a scene that is still loading: its fields can be set before it wakes.</summary>
        public static T Place<T>(string name) where T : MonoBehaviour, new() => new GameObject(name).Attach<T>();

        /// <summary>Wakes placed objects in the order given, and returns a function that plays one frame of them.</summary>
        public static Action Load(params MonoBehaviour[] behaviours)
        {
            Array.ForEach(behaviours, behaviour => behaviour.Refresh());
            Action<MonoBehaviour> start = behaviour => behaviour.StartIfDue();
            Action<MonoBehaviour> update = behaviour => behaviour.UpdateIfDue();
            Action<MonoBehaviour> lateUpdate = behaviour => behaviour.LateUpdateIfDue();
            return () =>
            {
                Array.ForEach(behaviours, start);
                Array.ForEach(behaviours, update);
                Array.ForEach(behaviours, lateUpdate);
            };
        }

        /// <summary>Sends a message such as OnApplicationPause.</summary>
        public static void Send(this MonoBehaviour target, string message, params object[] args) =>
            target.GetType().GetMethod(message, Members)!.Invoke(target, args);

        private static FieldInfo FindField(Type type, string name) => type.GetField(name, Members) ?? FindField(type.BaseType!, name);
    }
}
