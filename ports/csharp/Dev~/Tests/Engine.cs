using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Gai.Tests
{
    /// <summary>Does by reflection what Unity does: fills serialised fields and sends messages.</summary>
    internal static class Engine
    {
        private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static T Set<T>(this T target, string name, object? value) where T : class
        {
            FieldInfo field = FindField(target.GetType(), name);
            Check.True(field.IsPublic || field.IsDefined(typeof(SerializeField)), $"Unity serialises {name}");
            field.SetValue(target, value);
            return target;
        }

        /// <summary>Sets a serialised array to one new element, and returns the element.</summary>
        public static object SetOneElement(this object target, string name)
        {
            Type type = FindField(target.GetType(), name).FieldType.GetElementType()!;
            var array = Array.CreateInstance(type, 1);
            array.SetValue(Activator.CreateInstance(type), 0);
            target.Set(name, array);
            return array.GetValue(0)!;
        }

        public static Action Message(this MonoBehaviour target, string name) =>
            (Action)target.GetType().GetMethod(name, Members)!.CreateDelegate(typeof(Action), target);

        /// <summary>One frame: an Update for each enabled behaviour.</summary>
        public static Action Frame(params MonoBehaviour[] behaviours)
        {
            Action[] updates = behaviours.Select(behaviour => behaviour.Message("Update")).ToArray();
            return () =>
            {
                for (int i = 0; i < updates.Length; i++)
                {
                    if (behaviours[i].enabled)
                    {
                        updates[i]();
                    }
                }
            };
        }

        private static FieldInfo FindField(Type type, string name) => type.GetField(name, Members) ?? FindField(type.BaseType!, name);
    }
}
